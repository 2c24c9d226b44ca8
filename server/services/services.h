/* All the services of one server, and what they share. */
#ifndef SPI_SERVER_SERVICES_SERVICES_H
#define SPI_SERVER_SERVICES_SERVICES_H

#include <stdint.h>

#include "server/rpc/options.h"
#include "server/services/witness.h"

typedef struct spi_services spi_services;

/* Zero is the default of each limit. */
typedef struct spi_services_options {
    size_t max_sessions; /* of all worlds together */
    size_t max_world_sessions;
    size_t max_world_profiles;
    uint64_t seed;         /* for hash tables: random, and kept from clients */
    uint32_t tag;          /* for the names of unnamed worlds: random */
    double (*clock)(void); /* seconds, for the warnings of tools; default monotonic */
    spi_witness witness;
    const spi_allocator *allocator; /* must outlive the services */
} spi_services_options;

/* NULL when memory runs out. */
spi_services *spi_services_create(const spi_services_options *options);

/* Every call must have closed. Does nothing for NULL. */
void spi_services_destroy(spi_services *services);

/* The options of a gRPC server that serves them. */
spi_rpc_options spi_services_rpc_options(const spi_services *services);

#endif
