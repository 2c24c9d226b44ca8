/* proto3 JSON as any message of protobuf-c.
 *
 * A field goes by its own name or in lowerCamelCase, and null is its default. Numbers may be in
 * quotes. An enum is a known number or a name, in any case and with or without its prefix. A field
 * that is unknown or given twice is refused. Maps and the well-known types get no special form. */
#ifndef SPI_PROTO_JSON_PARSE_H
#define SPI_PROTO_JSON_PARSE_H

#include <protobuf-c/protobuf-c.h>

#include "base/error.h"
#include "proto/messages/arena.h"

/* Returns a message that lives in the arena and borrows nothing, or NULL. `text` is as
 * spi_json_load takes it. An error begins with a line and column, or with a path such as
 * regions[2].name. The type must not contain itself. */
void *spi_json_parse(spi_arena *arena, const ProtobufCMessageDescriptor *type, const char *text,
                     size_t size, spi_error *error);

#endif
