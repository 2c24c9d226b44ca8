/* The socket addresses that are worth trying for an address, when no name server need be asked. */
#ifndef SPI_CLIENT_CHANNEL_RESOLVE_H
#define SPI_CLIENT_CHANNEL_RESOLVE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/socket.h>

#include "net/grpc/address.h"

enum {
    SPI_MAX_ENDPOINTS = 8
};

typedef struct spi_endpoint {
    struct sockaddr_storage address;
    socklen_t size;
} spi_endpoint;

typedef struct spi_endpoints {
    spi_endpoint items[SPI_MAX_ENDPOINTS]; /* the best first */
    size_t count;
} spi_endpoints;

/* Finds those of a path, a number or "localhost". Returns false for any other name, which takes a
 * lookup. */
bool spi_resolve(const spi_address *address, spi_endpoints *endpoints);

/* Returns false when there is no room for it. */
bool spi_endpoints_add(spi_endpoints *endpoints, const void *address, socklen_t size);

/* Puts the one at `first`, modulo their number, in front, and keeps their cyclic order. */
void spi_endpoints_rotate(spi_endpoints *endpoints, size_t first);

/* Whether none of them leaves this machine. */
bool spi_endpoints_are_local(const spi_endpoints *endpoints);

#endif
