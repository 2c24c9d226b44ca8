/* One JSON value as a field's number, bool, enum, string or bytes. */
#ifndef SPI_PROTO_JSON_SCALAR_H
#define SPI_PROTO_JSON_SCALAR_H

#include <jansson.h>
#include <protobuf-c/protobuf-c.h>

#include "base/error.h"
#include "proto/messages/arena.h"

/* Stores the value at `item`. Where the arena fails, so does this, and `error` is not filled. */
bool spi_json_read_scalar(const json_t *value, const ProtobufCFieldDescriptor *field, void *item,
                          spi_arena *arena, spi_error *error);

/* Says what the value is, and that it should be `wanted`: "a number". Returns false. */
bool spi_json_refuse(const json_t *value, const char *wanted, spi_error *error);

#endif
