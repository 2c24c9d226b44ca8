#include "core/model/watermark.h"

#include "base/memory.h"
#include "tests/support/test.h"

/* Times in the order of their coming, and for each `y` if it is admitted or `n` if it is stale. */
static const struct {
    const char *verdicts;
    double times[12];
} STORIES[] = {
    {"yyyynny", {20, 21, 22, 23, 22.9, 1, 23}},             /* no leap in doubt */
    {"yyyyyyy", {1, 2, 3, 4, 2000, 4.1, 4.2}},              /* one wild time */
    {"yyyyyy", {1, 2, 3, 4, 10, 4}},                        /* a near one, in a pause */
    {"yyyyyyyy", {1, 2, 3, 4, 2000, 2001, 2002, 5}},        /* three in a row */
    {"yyyyyyyyn", {1, 2, 3, 4, 2000, 2001, 2002, 2003, 5}}, /* four are the clock */
    {"yyyyyyyyy", {1, 2, 3, 4, 2000, 2000, 2000, 2000, 5}}, /* unless they are the same */
    {"yyyyyyyy", {1, 2, 3, 4, 2000, 9000, 500, 5}},         /* each wild in its own way */
    {"yyyyynny", {1, 2, 3, 4, 2000, 3.9, 1999, 5}},         /* stale all the same */
    {"yyny", {2000, 1, 0.9, 2}},                            /* the first is wild */
    {"yyyyyyyyy", {1, 2, 3, 4, 60, 61, 62, 2000, 63}},      /* just after a true leap */
};

TEST_EACH(a_clock_goes_back_only_from_a_leap_that_is_in_doubt, SPI_COUNT(STORIES)) {
    spi_watermark mark = SPI_EMPTY_WATERMARK;
    for (size_t i = 0; STORIES[_i].verdicts[i]; i++) {
        double time = STORIES[_i].times[i];
        bool admitted = spi_watermark_admits(&mark, time);
        ck_assert_msg(admitted == (STORIES[_i].verdicts[i] == 'y'), "time %zu, %g", i, time);
        if (admitted) {
            spi_watermark_move(&mark, time);
        }
    }
}
