#include "client/cli/replay/difference.h"

#include <stdio.h>

#include "base/memory.h"
#include "tests/support/test.h"

/* Replies are written as protobuf's bytes, in octal: a field's key is 8 times its number, plus 2
 * for a length or 5 for a float. */
#define BYTES(text)                                                                                \
    { (const uint8_t *)(text), sizeof(text) - 1 }

static const struct {
    spi_recorded_bytes recorded;
    spi_recorded_bytes now;
    const char *fields; /* that the recorded release had; "" for all */
    const char *wanted; /* field, recorded, now */
} ROWS[] = {
    {BYTES("\42\4\10\7\30\3"), BYTES("\42\4\30\3\10\7"), "", "  "},
    {BYTES(""), BYTES("\110\1"), "", "  "},
    {BYTES("\22\3\42\1a"), BYTES("\22\3\42\1b"), "", "  "},
    {BYTES("\370\7\1"), BYTES(""), "", "  "},
    {BYTES("\42\0"), BYTES("\42\2\30\3"), "4 4.1 ", "  "},
    {BYTES(""), BYTES("\72\0"), "4 4.1 ", "  "},
    {BYTES("\42\0"), BYTES("\42\2\30\3"), "4 4.3 ",
     "responses[0].stage \"STAGE_UNSPECIFIED\" \"STAGE_PEAK\""},
    {BYTES("\62\0"), BYTES("\62\5\25\315\314\314\75"), "", "play_rates[0].rate 0 0.1"},
    {BYTES("\62\5\125\0\0\0\0"), BYTES("\62\0"), "", "play_rates[0].slide 0 "},
    {BYTES("\42\0"), BYTES("\42\0\42\0"), "", "responses[1]  \"present\""},
    {BYTES("\32\3\32\1a"), BYTES("\32\3\32\1\33"), "", "opened[0].regions[0] \"a\" \"\\u001B\""},
    {BYTES("\132\2\50\1"), BYTES("\132\4\50\1\140\1"), "", "hit_windows[0].cut_short false true"},
    {BYTES(""), BYTES("\132\2\50\1"), "4 4.1 ", "  "},
    {BYTES(""), {0}, "", "reply \"present\" "},
    {{0}, {0}, "", "  "},
};

TEST_EACH(replies_differ_only_in_what_both_releases_promise, SPI_COUNT(ROWS)) {
    spi_recording_header header = {0};
    snprintf(header.reply_fields, sizeof header.reply_fields, "%s", ROWS[_i].fields);
    spi_recorded_tick tick = {BYTES(""), ROWS[_i].recorded};
    spi_difference found = {0};
    ck_assert(spi_find_difference(&header, &tick, ROWS[_i].now, &found, NULL));
    char text[256];
    snprintf(text, sizeof text, "%s %s %s", found.field,
             found.recorded.value ? found.recorded.value : "",
             found.now.value ? found.now.value : "");
    ck_assert_str_eq(text, ROWS[_i].wanted);
    spi_difference_free(&found);
}

TEST(a_difference_has_its_character_and_that_character_s_time) {
    /* Character 6 at time 1, and 7 at time 2. */
    spi_recorded_tick tick = {BYTES("\32\15\10\6\42\11\11\0\0\0\0\0\0\360\77"
                                    "\32\15\10\7\42\11\11\0\0\0\0\0\0\0\100"),
                              BYTES("\42\4\10\7\30\3")};
    spi_difference found = {0};
    ck_assert(spi_find_difference(&(spi_recording_header){0}, &tick, (spi_recorded_bytes)BYTES(""),
                                  &found, NULL));
    ck_assert(found.has_character && found.character == 7);
    ck_assert(found.has_time && found.time == 2);
    assert_contains(found.recorded.event, "\"stage\":\"STAGE_PEAK\"");
    ck_assert_ptr_null(found.now.event);
    spi_difference_free(&found);
}

TEST(a_reply_that_cannot_be_decoded_is_a_failure) {
    spi_recorded_tick tick = {BYTES(""), BYTES("\42\77")};
    spi_error error;
    ck_assert(!spi_find_difference(&(spi_recording_header){0}, &tick, (spi_recorded_bytes)BYTES(""),
                                   &(spi_difference){0}, &error));
    ck_assert_str_eq(error.message, "the recorded reply is not a TickReply");
}
