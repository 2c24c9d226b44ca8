/* All the services of one server, and what they share. */
#ifndef SPI_SERVER_SERVICES_SERVICES_H
#define SPI_SERVER_SERVICES_SERVICES_H

#include <stdint.h>

#include "server/rpc/options.h"
#include "server/services/stats.h"
#include "server/services/tokens.h"
#include "server/services/traffic_observer.h"

enum {
    SPI_DEFAULT_WORLD_MEMORY_MIB = 512,
    SPI_DEFAULT_SERVER_MEMORY_MIB = 2048,
};

typedef struct spi_services spi_services;

/* Zero is the default of each limit. */
typedef struct spi_services_options {
    size_t max_sessions; /* of all worlds together */
    size_t max_world_sessions;
    size_t max_world_profiles;
    size_t max_world_actions; /* that it has learned */
    size_t max_world_memory;  /* bytes */
    size_t max_memory;        /* bytes, of all worlds together */
    uint64_t seed;            /* for hash tables: random, and kept from clients */
    uint32_t tag;             /* for the names of unnamed worlds: random */
    double (*clock)(void);    /* seconds, for slices, warnings and statistics; default monotonic */
    spi_traffic_observer observer;
    spi_services_log log;
    const spi_allocator *allocator; /* must outlive the services */
} spi_services_options;

/* NULL when memory runs out. */
spi_services *spi_services_create(const spi_services_options *options);

/* Every call must have closed. Does nothing for NULL. */
void spi_services_destroy(spi_services *services);

/* The options of a gRPC server that serves them. */
spi_rpc_options spi_services_rpc_options(const spi_services *services);

/* Takes over the tokens, and from now on asks for one on every call but those of health and
 * reflection. Open calls whose tokens are not among these end as UNAUTHENTICATED. */
void spi_services_set_tokens(spi_services *services, spi_tokens *tokens);

/* From now on, replies say `draining`, health says NOT_SERVING, and a new world is refused as
 * UNAVAILABLE. The live ones go on, and the log says when each has ended. */
void spi_services_drain(spi_services *services);

/* Call it once in each turn of the loop, and not from a method. It takes long ticks and the freeing
 * of ended worlds a little further. Returns whether there is more, so that the loop must not wait.
 */
bool spi_services_turn(spi_services *services);

/* Bytes that all worlds hold. */
size_t spi_services_memory(const spi_services *services);

spi_services_stats spi_services_get_stats(const spi_services *services);

#endif
