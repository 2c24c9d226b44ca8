#include "proto/recording/writer.h"

#include <assert.h>
#include <string.h>

#include "proto/recording/layout.h"

static uint8_t *put_number(uint8_t *at, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) {
        at[i] = (uint8_t)(number >> (8 * i));
    }
    return at + size;
}

static uint8_t *put_field_prefix(uint8_t *at, unsigned tag, size_t size) {
    return put_number(put_number(at, tag, 2), size, 4);
}

static uint8_t *put_number_field(uint8_t *at, unsigned tag, uint64_t number, size_t size) {
    return put_number(put_field_prefix(at, tag, size), number, size);
}

static uint8_t *put_field(uint8_t *at, unsigned tag, const void *bytes, size_t size) {
    return mempcpy(put_field_prefix(at, tag, size), bytes, size);
}

static uint8_t *put_text_field(uint8_t *at, unsigned tag, const char *text) {
    return put_field(at, tag, text, strlen(text));
}

/* Fills in the prefix of a record whose body reaches to `end`, and returns the record's size. */
static size_t seal(uint8_t *record, uint32_t kind, const uint8_t *end) {
    const uint8_t *body = record + SPI_RECORD_PREFIX_SIZE;
    size_t size = (size_t)(end - body);
    put_number(record, kind, 4);
    put_number(record + 4, size, 4);
    put_number(record + 8, spi_record_checksum(body, size), 4);
    put_number(record + 12, spi_record_checksum(record, 12), 4);
    return SPI_RECORD_PREFIX_SIZE + size;
}

bool spi_recording_write_header(spi_buffer *out, const spi_recording_header *header) {
    uint8_t bytes[SPI_RECORDING_PREAMBLE_SIZE + SPI_RECORD_PREFIX_SIZE + sizeof *header +
                  (size_t)SPI_TAG_COUNT * SPI_RECORD_FIELD_PREFIX_SIZE];
    uint8_t *record = put_number(mempcpy(bytes, SPI_RECORDING_MAGIC, SPI_RECORDING_MAGIC_SIZE),
                                 SPI_RECORDING_VERSION, 4);
    uint8_t *at = record + SPI_RECORD_PREFIX_SIZE;
    at = put_number_field(at, SPI_TAG_ANALYZER_REVISION, header->analyzer_revision, 4);
    at = put_number_field(at, SPI_TAG_START, header->start_ms, 8);
    at = put_text_field(at, SPI_TAG_SERVER_VERSION, header->server_version);
    at = put_text_field(at, SPI_TAG_WORLD, header->world);
    at = put_text_field(at, SPI_TAG_REPLY_FIELDS, header->reply_fields);
    seal(record, SPI_RECORD_HEADER, at);
    return spi_buffer_append(out, bytes, (size_t)(at - bytes));
}

size_t spi_recording_tick_size(const spi_recorded_tick *tick) {
    size_t elapsed = SPI_RECORD_FIELD_PREFIX_SIZE + sizeof tick->elapsed_ms;
    size_t request = SPI_RECORD_FIELD_PREFIX_SIZE + tick->tick.size;
    size_t reply = tick->reply.data ? SPI_RECORD_FIELD_PREFIX_SIZE + tick->reply.size : 0;
    return SPI_RECORD_PREFIX_SIZE + elapsed + request + reply;
}

bool spi_recording_write_tick(spi_buffer *out, const spi_recorded_tick *tick) {
    assert(tick->tick.data);
    size_t size = spi_recording_tick_size(tick);
    uint8_t *record = size <= SPI_RECORD_MAX_BODY_SIZE ? spi_buffer_reserve(out, size) : NULL;
    if (!record) {
        return false;
    }
    uint8_t *at = record + SPI_RECORD_PREFIX_SIZE;
    at = put_number_field(at, SPI_TAG_ELAPSED, tick->elapsed_ms, 8);
    at = put_field(at, SPI_TAG_TICK, tick->tick.data, tick->tick.size);
    if (tick->reply.data) {
        at = put_field(at, SPI_TAG_REPLY, tick->reply.data, tick->reply.size);
    }
    out->size += seal(record, SPI_RECORD_TICK, at);
    return true;
}

size_t spi_recording_encode_end(uint8_t bytes[SPI_RECORDING_MAX_END_SIZE],
                                const spi_recording_end *end) {
    _Static_assert(SPI_RECORD_PREFIX_SIZE + 2 * SPI_RECORD_FIELD_PREFIX_SIZE <=
                       SPI_RECORDING_MAX_END_SIZE - sizeof *end,
                   "any end fits");
    uint8_t *at = put_number_field(bytes + SPI_RECORD_PREFIX_SIZE, SPI_TAG_REASON, end->reason, 4);
    return seal(bytes, SPI_RECORD_END, put_text_field(at, SPI_TAG_CAUSE, end->cause));
}

bool spi_recording_write_end(spi_buffer *out, const spi_recording_end *end) {
    uint8_t bytes[SPI_RECORDING_MAX_END_SIZE];
    return spi_buffer_append(out, bytes, spi_recording_encode_end(bytes, end));
}
