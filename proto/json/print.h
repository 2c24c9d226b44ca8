/* Any proto3 message of protobuf-c as JSON, with the protos' own field names.
 *
 * 64-bit integers are strings, enums are names (numbers, if unknown), bytes are base64, and NaN and
 * the infinities are "NaN", "Infinity" and "-Infinity". A float or double has the fewest digits
 * that read back as the same number. Scalar fields are printed even at their default, so that a
 * script can index them; empty repeated fields, unset messages and unset oneofs are left out.
 * Maps and the well-known types, which our protos do not use, get no special form. */
#ifndef SPI_PROTO_JSON_PRINT_H
#define SPI_PROTO_JSON_PRINT_H

#include <protobuf-c/protobuf-c.h>

/* One line with no newline, which the caller frees with free(), or NULL when memory runs out.
 * It is always valid JSON, and ASCII. A string that is not UTF-8 is first made printable. */
char *spi_json_print(const ProtobufCMessage *message);

/* The same for people: indented, without the fields that are at their default, and in UTF-8. */
char *spi_json_print_readable(const ProtobufCMessage *message);

#endif
