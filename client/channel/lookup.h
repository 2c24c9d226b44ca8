/* Asks the hosts file and then the name servers for a host's addresses, with c-ares, and never
 * waits for them. */
#ifndef SPI_CLIENT_CHANNEL_LOOKUP_H
#define SPI_CLIENT_CHANNEL_LOOKUP_H

#include <poll.h>

#include "base/error.h"
#include "base/memory.h"
#include "client/channel/resolve.h"

/* The system's settings for names, read once. */
typedef struct ares_channeldata spi_resolver;

/* `name_servers` is NULL for the system's. Returns NULL on failure. */
spi_resolver *spi_resolver_create(const char *name_servers, spi_error *error);
void spi_resolver_free(spi_resolver *resolver);

typedef struct spi_host_lookup spi_host_lookup;

typedef enum spi_host_lookup_state {
    SPI_HOST_LOOKUP_WAITING,
    SPI_HOST_LOOKUP_FOUND,
    SPI_HOST_LOOKUP_FAILED,
} spi_host_lookup_state;

/* Keeps nothing of `resolver` or `address`. Returns NULL only when memory runs out. */
spi_host_lookup *spi_host_lookup_start(spi_resolver *resolver, const spi_address *address,
                                       const spi_allocator *allocator);

/* Reads answers and repeats questions that are overdue. Once found, there is an endpoint. */
spi_host_lookup_state spi_host_lookup_pump(spi_host_lookup *lookup, spi_endpoints *endpoints,
                                           spi_error *error);

/* Ready when there is an answer or a question is overdue; -1 once only the pump is left to do. */
struct pollfd spi_host_lookup_pollfd(const spi_host_lookup *lookup);

/* Abandons it if it is waiting. Does nothing for NULL. */
void spi_host_lookup_free(spi_host_lookup *lookup);

#endif
