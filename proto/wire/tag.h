/* The tags of protobuf's wire format. */
#ifndef SPI_PROTO_WIRE_TAG_H
#define SPI_PROTO_WIRE_TAG_H

#include <assert.h>
#include <stdint.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they are");

enum {
    SPI_WIRE_VARINT = 0,
    SPI_WIRE_64_BITS = 1,
    SPI_WIRE_DELIMITED = 2,
    SPI_WIRE_GROUP = 3,
    SPI_WIRE_GROUP_END = 4,
    SPI_WIRE_32_BITS = 5,
};

/* It is written as a varint: one byte up to field 15, and more from there. */
#define SPI_WIRE_TAG(field, type) ((uint32_t)(field) << 3 | (uint32_t)(type))

#endif
