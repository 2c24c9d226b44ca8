/* How a gRPC call ends: its code, and its message as the grpc-message header carries it. */
#ifndef SPI_NET_GRPC_STATUS_H
#define SPI_NET_GRPC_STATUS_H

#include <stddef.h>

/* The numbers are gRPC's. */
typedef enum spi_grpc_code {
    SPI_GRPC_OK = 0,
    SPI_GRPC_CANCELLED = 1,
    SPI_GRPC_UNKNOWN = 2,
    SPI_GRPC_INVALID_ARGUMENT = 3,
    SPI_GRPC_DEADLINE_EXCEEDED = 4,
    SPI_GRPC_NOT_FOUND = 5,
    SPI_GRPC_ALREADY_EXISTS = 6,
    SPI_GRPC_PERMISSION_DENIED = 7,
    SPI_GRPC_RESOURCE_EXHAUSTED = 8,
    SPI_GRPC_FAILED_PRECONDITION = 9,
    SPI_GRPC_ABORTED = 10,
    SPI_GRPC_OUT_OF_RANGE = 11,
    SPI_GRPC_UNIMPLEMENTED = 12,
    SPI_GRPC_INTERNAL = 13,
    SPI_GRPC_UNAVAILABLE = 14,
    SPI_GRPC_DATA_LOSS = 15,
    SPI_GRPC_UNAUTHENTICATED = 16,
} spi_grpc_code;

/* Such as "NOT_FOUND"; "UNKNOWN" for a number that is no code. */
const char *spi_grpc_code_name(spi_grpc_code code);

/* The code in a grpc-status header. Anything that is no code is SPI_GRPC_UNKNOWN. */
spi_grpc_code spi_grpc_code_parse(const char *value, size_t length);

/* Both write NUL-terminated text into `capacity` bytes, at least 1, and return its length. */

/* Escapes '%', bytes outside 0x20-0x7E, and a space at either end, which HTTP/2 forbids. Three
 * times the message's length plus one always suffices; less cuts it between two characters. */
size_t spi_grpc_percent_encode(char *value, size_t capacity, const char *message);

/* Never fails: a broken escape stays as it is, a NUL becomes '?', and what does not fit is cut.
 * The result is the peer's text, so make it printable before showing it. */
size_t spi_grpc_percent_decode(char *message, size_t capacity, const char *value, size_t length);

#endif
