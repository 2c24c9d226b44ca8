/* Protobuf messages from bytes that nobody vouches for. */
#ifndef SPI_PROTO_MESSAGES_DECODE_H
#define SPI_PROTO_MESSAGES_DECODE_H

#include <protobuf-c/protobuf-c.h>

#include "base/error.h"
#include "net/grpc/status.h"
#include "proto/messages/arena.h"

enum {
    SPI_MAX_DECODED_SIZE = 32 << 20 /* bytes; 4 MiB of empty messages would decode to 300 MiB */
};

/* Why a request cannot be answered: the status that ends its call. */
typedef struct spi_fault {
    spi_grpc_code code;
    spi_error error;
} spi_fault;

/* Each fills the fault and returns false. */
bool spi_fault_set(spi_fault *fault, spi_grpc_code code, const char *format, ...) SPI_PRINTF(3, 4);
bool spi_fault_no_memory(spi_fault *fault);
bool spi_fault_from_arena(spi_fault *fault, const spi_arena *arena); /* one that has failed */

/* A message with every field at its default, or NULL. */
void *spi_arena_new_message(spi_arena *arena, const ProtobufCMessageDescriptor *type);

/* Returns a message of this type that lives in the arena and borrows nothing, or NULL. The type
 * must not contain itself, unless the bytes are our own.
 *
 * A NUL would cut a C string short, and so turn one name into another. Each becomes a byte that is
 * never UTF-8 instead, which the check of any name refuses. */
void *spi_decode(spi_arena *arena, const ProtobufCMessageDescriptor *type, const uint8_t *bytes,
                 size_t size, spi_fault *fault);

#endif
