/* Writes protobuf's wire format in place. The caller has made
 * room. Each function takes where to write, and returns where the next field goes. As proto3 has
 * it, a field at its default is left out. */
#ifndef SPI_PROTO_WIRE_WRITE_H
#define SPI_PROTO_WIRE_WRITE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/hints.h"
#include "base/text.h"
#include "proto/wire/tag.h"

enum {
    SPI_WIRE_MAX_FIELD = 12 /* bytes of a tag and any one number or length */
};

static inline uint8_t *spi_wire_write_varint(uint8_t *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        *out++ = (uint8_t)(value | 0x80);
    }
    *out++ = (uint8_t)value;
    return out;
}

static inline uint8_t *spi_wire_write_tag(uint8_t *out, int field, int type) {
    return spi_wire_write_varint(out, SPI_WIRE_TAG(field, type));
}

static inline uint8_t *spi_wire_put_varint(uint8_t *out, int field, uint64_t value) {
    uint8_t *number = spi_wire_write_tag(out, field, SPI_WIRE_VARINT);
    if (SPI_LIKELY(value > 0 && value < 0x80)) {
        *number = (uint8_t)value;
        return number + 1;
    }
    return value == 0 ? out : spi_wire_write_varint(number, value);
}

/* A float or a double, also at its default, as a member of a oneof must be. */
static inline uint8_t *spi_wire_put_fixed(uint8_t *out, int field, const void *value, size_t size) {
    out = spi_wire_write_tag(out, field, size == 4 ? SPI_WIRE_32_BITS : SPI_WIRE_64_BITS);
    return (uint8_t *)memcpy(out, value, size) + size;
}

/* Only a number with no bit set is left out, so that -0 arrives as it was. */
static inline bool spi_wire_has_bits(const void *number, size_t size) {
    uint64_t bits = 0;
    memcpy(&bits, number, size);
    return SPI_LIKELY(bits != 0);
}

static inline uint8_t *spi_wire_put_float(uint8_t *out, int field, float value) {
    return spi_wire_has_bits(&value, 4) ? spi_wire_put_fixed(out, field, &value, 4) : out;
}

static inline uint8_t *spi_wire_put_double(uint8_t *out, int field, double value) {
    return spi_wire_has_bits(&value, 8) ? spi_wire_put_fixed(out, field, &value, 8) : out;
}

/* Begins an array or a message whose size is known. */
static inline uint8_t *spi_wire_put_length(uint8_t *out, int field, size_t size) {
    return spi_wire_write_varint(spi_wire_write_tag(out, field, SPI_WIRE_DELIMITED), size);
}

/* A string or a packed array. */
static inline uint8_t *spi_wire_put_bytes(uint8_t *out, int field, const void *bytes, size_t size) {
    return size ? (uint8_t *)memcpy(spi_wire_put_length(out, field, size), bytes, size) + size
                : out;
}

/* Returns where the message's own fields go. Its length is not known yet, and is guessed to take
 * one byte. */
static inline uint8_t *spi_wire_begin_message(uint8_t *out, int field) {
    return spi_wire_write_tag(out, field, SPI_WIRE_DELIMITED) + 1;
}

SPI_RARE static uint8_t *spi_wire_end_long_message(uint8_t *start, size_t size) {
    uint8_t length[SPI_WIRE_MAX_FIELD];
    size_t length_size = (size_t)(spi_wire_write_varint(length, size) - length);
    memmove(start - 1 + length_size, start, size);
    memcpy(start - 1, length, length_size);
    return start - 1 + length_size + size;
}

/* `start` is what began the message, and `end` is past its last field. */
static inline uint8_t *spi_wire_end_message(uint8_t *start, uint8_t *end) {
    size_t size = (size_t)(end - start);
    start[-1] = (uint8_t)size;
    return size < 0x80 ? end : spi_wire_end_long_message(start, size);
}

/* It needs room for the string's NUL too. */
static inline uint8_t *spi_wire_put_string(uint8_t *out, int field, const char *text) {
    if (!text[0]) {
        return out;
    }
    uint8_t *start = spi_wire_begin_message(out, field);
    return spi_wire_end_message(start, (uint8_t *)spi_text_put((char *)start, text));
}

#endif
