#include "client/cli/load/determinism_check.h"

#include <stddef.h>

#include "base/memory.h"
#include "tests/support/test.h"

static spi_determinism_check twins;

static sp_event rate(int value) {
    return (sp_event){.kind = SP_EVENT_PLAY_RATE, .play_rate.rate = (float)value};
}

static bool hear(int twin, sp_event event) {
    return spi_determinism_check_add(&twins, twin, &event);
}

/* Each twin in turn gets `lead` events ahead. Returns how often a difference was reported. */
static int hear_in_bursts(int lead, int planted) {
    int next[2] = {0, 0};
    int differences = 0;
    for (int twin = 0; next[0] < 1000 || next[1] < 1000; twin = !twin) {
        for (; next[twin] < 1000 && next[twin] < next[!twin] + lead; next[twin]++) {
            differences += !hear(twin, rate(twin && next[twin] == planted ? -1 : next[twin]));
        }
    }
    return differences;
}

static const int LEADS[] = {1, 2, 7, 100, 1000};

TEST_EACH(twins_agree_however_far_one_is_ahead, SPI_COUNT(LEADS)) {
    ck_assert_int_eq(hear_in_bursts(LEADS[_i], -1), 0);
    ck_assert(spi_determinism_check_finish(&twins));
}

TEST_EACH(a_planted_mismatch_is_reported_once, SPI_COUNT(LEADS)) {
    int early = hear_in_bursts(LEADS[_i], 500);
    ck_assert_int_eq(early, LEADS[_i] < 1000);
    ck_assert_int_eq(early + !spi_determinism_check_finish(&twins), 1);
}

TEST(a_missing_last_event_is_a_mismatch) {
    ck_assert(hear(0, rate(1)) && hear(1, rate(1)) && hear(0, rate(2)));
    ck_assert(!spi_determinism_check_finish(&twins));
}

static const sp_event EVENTS[] = {
    {SP_EVENT_RESPONSE, .response = {.region = "head", .context = "nod"}},
    {SP_EVENT_CYCLE_END, .cycle_end = {.region = "head", .context = "nod"}},
    {SP_EVENT_PLAY_RATE, .play_rate = {.rate = 1}},
    {SP_EVENT_FOOTFALL, .footfall = {.foot = "left_foot"}},
    {SP_EVENT_FOOT_OFFSET, .foot_offset = {.foot = "left_foot"}},
};

/* The bytes of each that are numbers. */
static const size_t NUMBERS[][2] = {
    {offsetof(sp_event, response.montage), offsetof(sp_event, response) + sizeof(sp_response)},
    {offsetof(sp_event, cycle_end.montage), offsetof(sp_event, cycle_end) + sizeof(sp_cycle_end)},
    {offsetof(sp_event, play_rate), offsetof(sp_event, play_rate) + sizeof(sp_play_rate)},
    {offsetof(sp_event, footfall.time), offsetof(sp_event, footfall.strength) + sizeof(float)},
    {offsetof(sp_event, foot_offset.time),
     offsetof(sp_event, foot_offset.index) + sizeof(uint32_t)},
};

TEST_EACH(one_bit_of_any_number_is_a_mismatch, SPI_COUNT(EVENTS)) {
    for (size_t byte = NUMBERS[_i][0]; byte < NUMBERS[_i][1]; byte++) {
        twins = (spi_determinism_check){0};
        sp_event changed = EVENTS[_i];
        ((uint8_t *)&changed)[byte] ^= 1;
        ck_assert(hear(0, EVENTS[_i]));
        ck_assert_msg(!hear(1, changed), "byte %zu is not compared", byte);
    }
}

TEST(names_are_compared) {
    sp_event changed = EVENTS[0];
    changed.response.region = "headn";
    changed.response.context = "od";
    ck_assert(hear(0, EVENTS[0]) && !hear(1, changed));
}

TEST(other_kinds_of_event_are_not_compared) {
    ck_assert(hear(0, (sp_event){.kind = (sp_event_kind)99}));
    ck_assert(spi_determinism_check_finish(&twins));
}

TEST(only_one_twin_may_be_in_a_world_that_foretells) {
    sp_event forecast = {SP_EVENT_FORECAST, .forecast = {.region = "head", .context = "nod"}};
    ck_assert(hear(0, forecast) && hear(0, rate(1)) && hear(1, rate(1)));
    ck_assert(spi_determinism_check_finish(&twins));
}

TEST(twins_are_not_compared_once_a_stream_is_lost) {
    sp_event end = EVENTS[1];
    end.cycle_end.reason = SP_END_DISCONNECTED;
    ck_assert(hear(0, end) && hear(0, rate(1)) && hear(1, rate(2)) &&
              spi_determinism_check_finish(&twins));
}
