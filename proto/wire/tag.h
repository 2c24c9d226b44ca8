/* The tags of protobuf's wire format, for fields 1 to 15, which take one byte. */
#ifndef SPI_PROTO_WIRE_TAG_H
#define SPI_PROTO_WIRE_TAG_H

#include <assert.h>
#include <stdint.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they are");

enum {
    SPI_WIRE_VARINT = 0,
    SPI_WIRE_64_BITS = 1,
    SPI_WIRE_DELIMITED = 2,
    SPI_WIRE_32_BITS = 5,
};

#define SPI_WIRE_TAG(field, type) ((uint8_t)((field) << 3 | (type)))

#endif
