/* Reads protobuf's wire format in place. */
#ifndef SPI_PROTO_WIRE_READ_H
#define SPI_PROTO_WIRE_READ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/hints.h"
#include "proto/wire/tag.h"

/* What is left of a message. After a call has found it malformed, it is of no more use. */
typedef struct spi_wire_reader {
    const uint8_t *next;
    const uint8_t *end;
} spi_wire_reader;

static inline size_t spi_wire_left(spi_wire_reader reader) {
    return (size_t)(reader.end - reader.next);
}

/* It takes only the shortest form, which is what every encoder writes. */
static inline bool spi_wire_read_varint(spi_wire_reader *reader, uint64_t *value) {
    if (SPI_LIKELY(reader->next != reader->end && *reader->next < 0x80)) {
        *value = *reader->next++;
        return true;
    }
    if (spi_wire_left(*reader) >= 2 && reader->next[1] > 0 && reader->next[1] < 0x80) {
        *value = (reader->next[0] & 0x7FU) | (uint32_t)reader->next[1] << 7;
        reader->next += 2;
        return true;
    }
    *value = 0;
    for (int shift = 0; shift < 64 && reader->next != reader->end; shift += 7) {
        uint8_t byte = *reader->next++;
        *value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return byte > 0 && (shift < 63 || byte == 1);
        }
    }
    return false;
}

static inline bool spi_wire_read_bytes(spi_wire_reader *reader, uint64_t size,
                                       spi_wire_reader *content) {
    if (size > spi_wire_left(*reader)) {
        return false;
    }
    *content = (spi_wire_reader){reader->next, reader->next + size};
    reader->next = content->end;
    return true;
}

/* A string, a packed array or a message. */
static inline bool spi_wire_read_delimited(spi_wire_reader *reader, spi_wire_reader *content) {
    uint64_t size = 0;
    return spi_wire_read_varint(reader, &size) && spi_wire_read_bytes(reader, size, content);
}

/* ---- Whatever field comes next --------------------------------------------------------------- */

typedef struct spi_wire_field {
    uint64_t tag;
    uint64_t number;         /* of a varint */
    spi_wire_reader content; /* of any other type */
} spi_wire_field;

/* What follows the group that `tag` has begun, or NULL if it is malformed or nests too deep. */
const uint8_t *spi_wire_past_group(spi_wire_reader rest, uint64_t tag);

/* To skip a field is to read it and not look. Proto3 has no groups, so each is an unknown field. */
static inline bool spi_wire_read_field(spi_wire_reader *reader, spi_wire_field *field) {
    if (!spi_wire_read_varint(reader, &field->tag) || field->tag < SPI_WIRE_TAG(1, 0)) {
        return false;
    }
    switch (field->tag & 7) {
    case SPI_WIRE_DELIMITED:
        return spi_wire_read_delimited(reader, &field->content);
    case SPI_WIRE_VARINT:
        return spi_wire_read_varint(reader, &field->number);
    case SPI_WIRE_32_BITS:
        return spi_wire_read_bytes(reader, 4, &field->content);
    case SPI_WIRE_64_BITS:
        return spi_wire_read_bytes(reader, 8, &field->content);
    case SPI_WIRE_GROUP: {
        const uint8_t *end = spi_wire_past_group(*reader, field->tag);
        return end && spi_wire_read_bytes(reader, (size_t)(end - reader->next), &field->content);
    }
    default:
        return false;
    }
}

/* ---- The field that is expected next --------------------------------------------------------- */

/* Fields come in the order of their numbers from every encoder that we know, so the messages of
 * every frame are read as a row of the calls below. Each leaves its value as it is if another field
 * comes next, and returns false only if the message is malformed. */

/* The bytes that the tag takes if it comes next, with at least `after` bytes behind it; else 0. */
static inline size_t spi_wire_match_tag(spi_wire_reader reader, uint32_t tag, size_t after) {
    assert(tag < 1U << 14);
    if (tag < 0x80) {
        return spi_wire_left(reader) > after && reader.next[0] == tag;
    }
    bool matches = spi_wire_left(reader) > after + 1 && reader.next[0] == (uint8_t)(tag | 0x80) &&
                   reader.next[1] == tag >> 7;
    return matches ? 2 : 0;
}

/* Returns whether the tag came next. */
static inline bool spi_wire_take_tag(spi_wire_reader *reader, uint32_t tag) {
    size_t size = spi_wire_match_tag(*reader, tag, 0);
    if (size > 0) {
        reader->next += size;
    }
    return size > 0;
}

static inline bool spi_wire_varint_field(spi_wire_reader *reader, int field, uint64_t *value) {
    return !spi_wire_take_tag(reader, SPI_WIRE_TAG(field, SPI_WIRE_VARINT)) ||
           spi_wire_read_varint(reader, value);
}

/* Returns whether it came next. One that is cut off is left over, to be noticed at the end. */
static inline bool spi_wire_take_fixed(spi_wire_reader *reader, int field, void *value,
                                       size_t size) {
    uint32_t tag = SPI_WIRE_TAG(field, size == 4 ? SPI_WIRE_32_BITS : SPI_WIRE_64_BITS);
    size_t tag_size = spi_wire_match_tag(*reader, tag, size);
    if (tag_size > 0) {
        memcpy(value, reader->next + tag_size, size);
        reader->next += tag_size + size;
    }
    return tag_size > 0;
}

static inline bool spi_wire_float_field(spi_wire_reader *reader, int field, float *value) {
    spi_wire_take_fixed(reader, field, value, sizeof *value);
    return true;
}

static inline bool spi_wire_double_field(spi_wire_reader *reader, int field, double *value) {
    spi_wire_take_fixed(reader, field, value, sizeof *value);
    return true;
}

/* A packed array where it lies, which is at no particular alignment. */
typedef struct spi_wire_array {
    const void *numbers;
    size_t count;
} spi_wire_array;

static inline bool spi_wire_array_field(spi_wire_reader *reader, int field, size_t number_size,
                                        spi_wire_array *array) {
    if (!spi_wire_take_tag(reader, SPI_WIRE_TAG(field, SPI_WIRE_DELIMITED))) {
        return true;
    }
    spi_wire_reader content;
    if (!spi_wire_read_delimited(reader, &content)) {
        return false;
    }
    *array = (spi_wire_array){content.next, spi_wire_left(content) / number_size};
    return spi_wire_left(content) % number_size == 0;
}

#endif
