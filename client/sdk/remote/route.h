/* Where a client connects next, as whom, and how soon. */
#ifndef SPI_SDK_ROUTE_H
#define SPI_SDK_ROUTE_H

#include "base/buffer.h"
#include "client/channel/channel.h"
#include "client/sdk/hooks.h"
#include "core/model/limits.h"
#include "core/model/status.h"

typedef struct spi_route {
    spi_dialer *dialer;
    spi_buffer addresses; /* end to end, each with its NUL */
    unsigned address_count;
    unsigned attempts;
    unsigned failures;   /* since a stream was last healthy */
    const char *address; /* of the latest attempt */
    uint64_t random;
    uint64_t identity; /* tells a server this game from another that names the same world */
    char world[SPI_MAX_NAME_SIZE + 1];
} spi_route;

/* Fills a zeroed route, which is to be freed whatever happens. Fails with SP_NO_MEMORY, or with
 * SP_BAD_COMMAND for options that can never work. A `seed` of 0 is a random one. */
sp_status spi_route_init(spi_route *route, const sp_options *options, uint64_t seed,
                         const spi_allocator *allocator, spi_error *error);
void spi_route_free(spi_route *route);

/* Starts to connect to the next address, or returns NULL and says why. */
spi_channel *spi_route_dial(spi_route *route, const spi_client_hooks *hooks, spi_error *error);

/* Counts a failure, and returns the seconds to wait before the next attempt. */
double spi_route_back_off(spi_route *route);

/* The seconds that an attempt may take. They grow, so that a slow path works in the end. */
double spi_route_patience(const spi_route *route);

#endif
