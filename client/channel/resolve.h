/* The socket addresses that are worth trying for an address. Those of a name come from the hosts
 * file and then the name servers, through c-ares, and are never waited for. */
#ifndef SPI_CLIENT_CHANNEL_RESOLVE_H
#define SPI_CLIENT_CHANNEL_RESOLVE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "base/memory.h"
#include "client/channel/system.h"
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

/* Whether it is on this machine, and whether they all are. */
bool spi_endpoint_is_local(const spi_endpoint *endpoint);
bool spi_endpoints_are_local(const spi_endpoints *endpoints);

typedef struct spi_host_lookup spi_host_lookup;

typedef enum spi_host_lookup_state {
    SPI_HOST_LOOKUP_WAITING,
    SPI_HOST_LOOKUP_FOUND,
    SPI_HOST_LOOKUP_FAILED,
} spi_host_lookup_state;

/* Reads the system's settings for names. `name_servers` is NULL for the system's. Keeps nothing of
 * that or of `address`. Returns NULL only when memory runs out. */
spi_host_lookup *spi_host_lookup_start(const char *name_servers, const spi_address *address,
                                       const spi_allocator *allocator);

/* Reads answers and repeats questions that are overdue. Once found, there is an endpoint. */
spi_host_lookup_state spi_host_lookup_pump(spi_host_lookup *lookup, spi_endpoints *endpoints,
                                           spi_error *error);

/* Ready when there is an answer or a question is overdue; SPI_NO_FD once only the pump is left. */
struct pollfd spi_host_lookup_pollfd(const spi_host_lookup *lookup);

/* Abandons it if it is waiting. Does nothing for NULL. */
void spi_host_lookup_free(spi_host_lookup *lookup);

#endif
