/* Reads whatever an encoder may write, where read.h is quick for what our own do. */
#ifndef SPI_PROTO_WIRE_ANY_FIELD_H
#define SPI_PROTO_WIRE_ANY_FIELD_H

#include "proto/wire/read.h"

enum {
    SPI_WIRE_MAX_GROUP_DEPTH = 100 /* as in Google's libraries */
};

/* It takes a padded number, as some encoders write their lengths. */
bool spi_wire_read_any_varint(spi_wire_reader *reader, uint64_t *value);

/* Here a varint has content too, so that it can be read as a packed array of one. */
bool spi_wire_read_any_field(spi_wire_reader *reader, spi_wire_field *field);

/* A varint field's last value, wherever it stands, or 0. Returns false for a malformed message. */
bool spi_wire_find_varint(spi_wire_reader message, int number, uint64_t *value);

static inline bool spi_wire_is_group(const spi_wire_field *field) {
    return (field->tag & 7) == SPI_WIRE_GROUP;
}

#endif
