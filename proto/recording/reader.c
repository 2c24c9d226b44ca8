#include "proto/recording/reader.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "proto/recording/layout.h"

static uint64_t number_at(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    while (size > 0) {
        number = number << 8 | bytes[--size];
    }
    return number;
}

static uint64_t number_of(spi_recorded_bytes field) {
    return field.data ? number_at(field.data, field.size) : 0;
}

static void copy_text(char *text, size_t capacity, spi_recorded_bytes field) {
    size_t size = field.size < capacity ? field.size : capacity - 1;
    for (size_t i = 0; i < size; i++) {
        text[i] = (char)(field.data[i] ? field.data[i] : '?');
    }
    text[size] = '\0';
    spi_text_make_printable(text);
}

/* Files the known fields by their tags. Returns false unless the fields fill the body exactly. */
static bool split_fields(spi_recorded_bytes body, spi_recorded_bytes fields[SPI_TAG_COUNT]) {
    while (body.size >= SPI_RECORD_FIELD_PREFIX_SIZE) {
        uint64_t tag = number_at(body.data, 2);
        spi_recorded_bytes value = {body.data + SPI_RECORD_FIELD_PREFIX_SIZE,
                                    (size_t)number_at(body.data + 2, 4)};
        size_t left = body.size - SPI_RECORD_FIELD_PREFIX_SIZE;
        if (value.size > left) {
            return false;
        }
        if (tag < SPI_TAG_COUNT) {
            fields[tag] = value;
        }
        body = (spi_recorded_bytes){value.data + value.size, left - value.size};
    }
    return body.size == 0;
}

static void take(spi_recording_reader *reader, size_t size) {
    reader->taken += size;
    reader->offset += size;
}

static spi_recording_step damaged(const spi_recording_reader *reader, const char *how,
                                  spi_error *error) {
    spi_fail(error, "the record at byte %" PRIu64 " is damaged: %s", reader->offset, how);
    return SPI_READ_FAILED;
}

static void read_header(spi_recording_header *header, const spi_recorded_bytes *fields) {
    header->analyzer_revision = (uint32_t)number_of(fields[SPI_TAG_ANALYZER_REVISION]);
    header->start_ms = number_of(fields[SPI_TAG_START]);
    copy_text(header->server_version, sizeof header->server_version,
              fields[SPI_TAG_SERVER_VERSION]);
    copy_text(header->world, sizeof header->world, fields[SPI_TAG_WORLD]);
    copy_text(header->reply_fields, sizeof header->reply_fields, fields[SPI_TAG_REPLY_FIELDS]);
}

static spi_recording_step read_body(spi_recording_reader *reader, uint64_t kind,
                                    spi_recorded_bytes body, spi_error *error) {
    spi_recorded_bytes fields[SPI_TAG_COUNT] = {0};
    if (!split_fields(body, fields)) {
        return damaged(reader, "a field runs past its end", error);
    }
    if (reader->has_header == (kind == SPI_RECORD_HEADER)) {
        return damaged(reader, "one header must come first", error);
    }
    if (kind == SPI_RECORD_TICK && !fields[SPI_TAG_TICK].data) {
        return damaged(reader, "it lacks its tick", error);
    }
    take(reader, SPI_RECORD_PREFIX_SIZE + body.size);
    if (kind == SPI_RECORD_HEADER) {
        read_header(&reader->header, fields);
        reader->has_header = true;
        return SPI_READ_HEADER;
    }
    if (kind == SPI_RECORD_TICK) {
        reader->tick = (spi_recorded_tick){fields[SPI_TAG_TICK], fields[SPI_TAG_REPLY],
                                           number_of(fields[SPI_TAG_ELAPSED])};
        return SPI_READ_TICK;
    }
    reader->end.reason = (uint32_t)number_of(fields[SPI_TAG_REASON]);
    copy_text(reader->end.cause, sizeof reader->end.cause, fields[SPI_TAG_CAUSE]);
    return SPI_READ_END;
}

/* Judges as much of the preamble as has come, and takes it once it is whole. */
static bool read_preamble(spi_recording_reader *reader, spi_error *error) {
    const spi_buffer *input = &reader->input;
    size_t size = input->size < SPI_RECORDING_MAGIC_SIZE ? input->size : SPI_RECORDING_MAGIC_SIZE;
    if (size > 0 && memcmp(input->bytes, SPI_RECORDING_MAGIC, size) != 0) {
        return spi_fail(error, "this is not a recording; `sixphased --record DIR` makes them");
    }
    if (input->size < SPI_RECORDING_PREAMBLE_SIZE) {
        return true;
    }
    uint64_t version = number_at(input->bytes + SPI_RECORDING_MAGIC_SIZE, 4);
    if (version != SPI_RECORDING_VERSION) {
        return spi_fail(error, "this recording has format %" PRIu64 ", and we read format %d: %s",
                        version, SPI_RECORDING_VERSION,
                        version ? "use a newer release of Sixphase" : "it is damaged");
    }
    take(reader, SPI_RECORDING_PREAMBLE_SIZE);
    return true;
}

spi_recording_step spi_recording_read(spi_recording_reader *reader, spi_error *error) {
    if (reader->offset == 0 && !read_preamble(reader, error)) {
        return SPI_READ_FAILED;
    }
    for (;;) {
        spi_buffer_consume(&reader->input, reader->taken);
        reader->taken = 0;
        if (reader->input.size < SPI_RECORD_PREFIX_SIZE) {
            return SPI_READ_HUNGRY;
        }
        /* The prefix has its own checksum, so that a damaged size is not mistaken for a cut. */
        const uint8_t *prefix = reader->input.bytes;
        if (number_at(prefix + 12, 4) != spi_record_checksum(prefix, 12)) {
            return damaged(reader, "its prefix fails its checksum", error);
        }
        spi_recorded_bytes body = {prefix + SPI_RECORD_PREFIX_SIZE,
                                   (size_t)number_at(prefix + 4, 4)};
        if (body.size > SPI_RECORD_MAX_BODY_SIZE) {
            return damaged(reader, "it is larger than any record may be", error);
        }
        if (reader->input.size - SPI_RECORD_PREFIX_SIZE < body.size) {
            return SPI_READ_HUNGRY;
        }
        if (number_at(prefix + 8, 4) != spi_record_checksum(body.data, body.size)) {
            return damaged(reader, "its body fails its checksum", error);
        }
        uint64_t kind = number_at(prefix, 4);
        if (kind >= SPI_RECORD_HEADER && kind <= SPI_RECORD_END) {
            return read_body(reader, kind, body, error);
        }
        take(reader, SPI_RECORD_PREFIX_SIZE + body.size);
    }
}
