/* A recording reads the same whole as in pieces, with its header first and only once. */
#include "base/text.h"
#include "proto/recording/layout.h"
#include "proto/recording/reader.h"
#include "proto/recording/writer.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/target.h"

typedef struct outcome {
    spi_recording_step last;
    size_t records;
    uint32_t tick_sum;
} outcome;

static void write_checksum(uint8_t *place, const uint8_t *bytes, size_t size) {
    uint32_t checksum = spi_record_checksum(bytes, size);
    for (int i = 0; i < 4; i++) {
        place[i] = (uint8_t)(checksum >> 8 * i);
    }
}

/* No fuzzer guesses a checksum, and what lies behind them must be reached too. */
static void mend_checksums(uint8_t *bytes, size_t size) {
    for (size_t at = SPI_RECORDING_PREAMBLE_SIZE; at + SPI_RECORD_PREFIX_SIZE <= size;) {
        uint8_t *prefix = bytes + at;
        size_t body_size = prefix[4] + 256U * prefix[5];
        at += SPI_RECORD_PREFIX_SIZE + body_size;
        if (at <= size) {
            write_checksum(prefix + 8, prefix + SPI_RECORD_PREFIX_SIZE, body_size);
        }
        write_checksum(prefix + 12, prefix, 12);
    }
}

static outcome read_in_pieces(const uint8_t *bytes, size_t size, size_t piece_size) {
    spi_recording_reader reader = {0};
    outcome seen = {0};
    spi_error error = {""};
    while ((seen.last = spi_recording_read(&reader, &error)) != SPI_READ_FAILED) {
        if (seen.last == SPI_READ_END || (seen.last == SPI_READ_HUNGRY && size == 0)) {
            break;
        }
        if (seen.last == SPI_READ_HUNGRY) {
            size_t piece = size < piece_size ? size : piece_size;
            REQUIRE(spi_buffer_append(&reader.input, bytes, piece));
            bytes += piece;
            size -= piece;
            continue;
        }
        REQUIRE((seen.last == SPI_READ_HEADER) == (seen.records == 0));
        seen.records++;
        seen.tick_sum += spi_record_checksum(reader.tick.tick.data, reader.tick.tick.size);
    }
    REQUIRE(spi_text_is_utf8(reader.header.world) && spi_text_is_utf8(reader.end.cause));
    if (seen.last == SPI_READ_FAILED) {
        refused_clearly(&error);
    }
    spi_buffer_free(&reader.input);
    return seen;
}

static bool run(const uint8_t *bytes, size_t size) {
    uint8_t *mended = exact_copy(bytes, size);
    mend_checksums(mended, size);
    outcome whole = read_in_pieces(mended, size, size);
    outcome pieces = read_in_pieces(mended, size, 1 + size % 23);
    REQUIRE(whole.last == pieces.last && whole.records == pieces.records &&
            whole.tick_sum == pieces.tick_sum);
    free(mended);
    return read_in_pieces(bytes, size, size).last == SPI_READ_END;
}

static void make_seeds(seed_sink sink) {
    spi_buffer out = {0};
    spi_recorded_bytes message = {(const uint8_t *)"\x08\x01", 2};
    REQUIRE(spi_recording_write_header(&out, &(spi_recording_header){1, 2, "0.1.0", "arena"}));
    REQUIRE(spi_recording_write_tick(&out, &(spi_recorded_tick){message, message, 16}));
    REQUIRE(spi_recording_write_tick(&out, &(spi_recorded_tick){message}));
    REQUIRE(spi_recording_write_end(&out, &(spi_recording_end){SPI_RECORDING_WORLD_ENDED, "over"}));
    seed_with_buffer(sink, &out);
}

const fuzz_target fuzz_recording = {"recording", run, make_seeds};
