/* From an address as users write it to the socket addresses that are worth trying. */
#ifndef SPI_CLIENT_CHANNEL_RESOLVE_H
#define SPI_CLIENT_CHANNEL_RESOLVE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/socket.h>

#include "base/error.h"
#include "proto/grpc/address.h"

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

/* Finds at least one endpoint, or fails. Only a host's name can make it block. */
bool spi_resolve(const spi_address *address, spi_endpoints *endpoints, spi_error *error);

#endif
