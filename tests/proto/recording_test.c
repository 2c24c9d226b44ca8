#include <stdio.h>

#include "proto/recording/layout.h"
#include "proto/recording/reader.h"
#include "proto/recording/reply_fields.h"
#include "proto/recording/writer.h"
#include "tests/support/test.h"

#define BYTES(text) ((spi_recorded_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static const spi_recording_header HEADER = {7, 1800000000123, "1.2.3", "arena", "1 4 4.3 "};

/* A header, three ticks and an end. */
typedef struct sample {
    spi_buffer file;
    size_t ends[5]; /* of each record */
} sample;

static sample make_sample(void) {
    const spi_recorded_tick ticks[] = {
        {BYTES("first"), BYTES("reply"), 16}, {BYTES(""), BYTES(""), 33}, {BYTES("last"), {0}, 50}};
    sample made = {0};
    ck_assert(spi_recording_write_header(&made.file, &HEADER));
    made.ends[0] = made.file.size;
    for (size_t i = 0; i < SPI_COUNT(ticks); i++) {
        ck_assert(spi_recording_write_tick(&made.file, &ticks[i]));
        made.ends[i + 1] = made.file.size;
        ck_assert_uint_eq(made.ends[i + 1] - made.ends[i], spi_recording_tick_size(&ticks[i]));
    }
    ck_assert(spi_recording_write_end(&made.file, &(spi_recording_end){2, "a limit"}));
    made.ends[4] = made.file.size;
    return made;
}

typedef struct outcome {
    spi_recording_step last;
    size_t records;
    spi_error error;
} outcome;

static outcome read_bytewise(const uint8_t *bytes, size_t size) {
    spi_recording_reader reader = {0};
    outcome result = {0};
    size_t fed = 0;
    while (result.last != SPI_READ_END && result.last != SPI_READ_FAILED) {
        result.last = spi_recording_read(&reader, &result.error);
        if (result.last != SPI_READ_HUNGRY) {
            result.records += result.last != SPI_READ_FAILED;
        } else if (fed < size) {
            ck_assert(spi_buffer_append(&reader.input, bytes + fed++, 1));
        } else {
            break;
        }
    }
    spi_buffer_free(&reader.input);
    return result;
}

static size_t records_within(const sample *made, size_t size) {
    size_t count = 0;
    while (count < SPI_COUNT(made->ends) && made->ends[count] <= size) {
        count++;
    }
    return count;
}

static void append_record(spi_buffer *file, uint32_t kind, spi_recorded_bytes body) {
    uint32_t prefix[4] = {htole32(kind), htole32((uint32_t)body.size),
                          htole32(spi_record_checksum(body.data, body.size))};
    prefix[3] = htole32(spi_record_checksum((const uint8_t *)prefix, 12));
    ck_assert(spi_buffer_append(file, prefix, sizeof prefix));
    ck_assert(spi_buffer_append(file, body.data, body.size));
}

static spi_buffer preamble(void) {
    spi_buffer file = {0};
    ck_assert(spi_buffer_append(&file, "\x89SIX\r\n\x1a\n\1\0\0\0", 12));
    return file;
}

TEST(what_is_written_is_read_back) {
    spi_recording_reader reader = {.input = make_sample().file};
    ck_assert_int_eq(spi_recording_read(&reader, NULL), SPI_READ_HEADER);
    ck_assert_uint_eq(reader.header.analyzer_revision, 7);
    ck_assert_uint_eq(reader.header.start_ms, 1800000000123);
    ck_assert_str_eq(reader.header.server_version, "1.2.3");
    ck_assert_str_eq(reader.header.world, "arena");
    ck_assert_str_eq(reader.header.reply_fields, "1 4 4.3 ");
    ck_assert_int_eq(spi_recording_read(&reader, NULL), SPI_READ_TICK);
    ck_assert_mem_eq(reader.tick.tick.data, "first", 5);
    ck_assert_mem_eq(reader.tick.reply.data, "reply", 5);
    ck_assert_uint_eq(reader.tick.elapsed_ms, 16);
    ck_assert_int_eq(spi_recording_read(&reader, NULL), SPI_READ_TICK);
    ck_assert(reader.tick.reply.data && reader.tick.reply.size == 0);
    ck_assert_int_eq(spi_recording_read(&reader, NULL), SPI_READ_TICK);
    ck_assert_ptr_null(reader.tick.reply.data);
    ck_assert_int_eq(spi_recording_read(&reader, NULL), SPI_READ_END);
    ck_assert_uint_eq(reader.end.reason, 2);
    ck_assert_str_eq(reader.end.cause, "a limit");
    spi_buffer_free(&reader.input);
}

TEST(a_cut_at_any_byte_keeps_every_whole_record) {
    sample made = make_sample();
    for (size_t size = 0; size <= made.file.size; size++) {
        outcome result = read_bytewise(made.file.bytes, size);
        ck_assert_int_eq(result.last, size < made.file.size ? SPI_READ_HUNGRY : SPI_READ_END);
        ck_assert_uint_eq(result.records, records_within(&made, size));
    }
    spi_buffer_free(&made.file);
}

TEST_EACH(any_flipped_bit_is_caught_and_its_record_named, 8) {
    sample made = make_sample();
    for (size_t at = 0; at < made.file.size; at++) {
        made.file.bytes[at] ^= (uint8_t)(1 << _i);
        outcome result = read_bytewise(made.file.bytes, made.file.size);
        made.file.bytes[at] ^= (uint8_t)(1 << _i);
        size_t whole = records_within(&made, at);
        ck_assert_int_eq(result.last, SPI_READ_FAILED);
        ck_assert_uint_eq(result.records, whole);
        char place[64];
        snprintf(place, sizeof place, "at byte %zu is damaged", whole ? made.ends[whole - 1] : 12);
        const char *preamble_fault = at < 8 ? "not a recording" : "we read format 1";
        assert_contains(result.error.message, at < 12 ? preamble_fault : place);
    }
    spi_buffer_free(&made.file);
}

TEST(a_newer_format_asks_for_a_newer_release) {
    outcome result = read_bytewise((const uint8_t *)"\x89SIX\r\n\x1a\n\2\0\0\0", 12);
    ck_assert_str_eq(result.error.message, "this recording has format 2, and we read format 1: "
                                           "use a newer release of Sixphase");
}

TEST(unknown_records_and_fields_are_skipped_and_names_made_printable) {
    spi_recording_reader reader = {.input = preamble()};
    append_record(&reader.input, 1, BYTES("\377\1\2\0\0\0hi\4\0\4\0\0\0x\33\0y"));
    append_record(&reader.input, 99, BYTES("anything"));
    append_record(&reader.input, 2, BYTES("\6\0\1\0\0\0t\77\0\0\0\0\0"));
    ck_assert_int_eq(spi_recording_read(&reader, NULL), SPI_READ_HEADER);
    ck_assert_str_eq(reader.header.world, "x??y");
    ck_assert_int_eq(spi_recording_read(&reader, NULL), SPI_READ_TICK);
    ck_assert_mem_eq(reader.tick.tick.data, "t", 1);
    spi_buffer_free(&reader.input);
}

TEST_EACH(a_record_that_breaks_the_rules_is_refused_despite_its_checksums, 4) {
    const struct {
        uint32_t kind;
        spi_recorded_bytes body;
        const char *cause;
    } rows[] = {{1, BYTES(""), "one header must come first"},
                {2, BYTES(""), "lacks its tick"},
                {2, BYTES("\6\0\2\0\0\0t"), "runs past its end"},
                {3, BYTES("\6"), "runs past its end"}};
    spi_buffer file = preamble();
    append_record(&file, 1, BYTES(""));
    append_record(&file, rows[_i].kind, rows[_i].body);
    outcome result = read_bytewise(file.bytes, file.size);
    assert_contains(result.error.message, rows[_i].cause);
    spi_buffer_free(&file);
}

TEST(reply_fields_are_listed_by_number_and_matched_whole) {
    spi_recording_header header = {0};
    ck_assert(spi_has_reply_field(&header, "4.3"));
    spi_list_reply_fields(&header);
    assert_contains(header.reply_fields, "1 2 2.1 2.2 2.3 2.4 ");
    ck_assert(spi_has_reply_field(&header, "4.12"));
    ck_assert(!spi_has_reply_field(&header, "4.120"));
    ck_assert(!spi_has_reply_field(&HEADER, "3"));
}
