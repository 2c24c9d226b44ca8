/* grpc.health.v1.Health. The server as a whole, which has the empty name, and each of its services
 * are SERVING until it drains. */
#ifndef SPI_SERVER_SERVICES_HEALTH_H
#define SPI_SERVER_SERVICES_HEALTH_H

#include "base/table.h"
#include "server/rpc/call.h"
#include "server/services/schema.h"

typedef struct spi_health_service {
    const spi_schema *schema;
    spi_arena *arena;   /* reset after each request */
    spi_table watchers; /* calls, by their address; its owner frees it */
    bool draining;
} spi_health_service;

/* `service` must outlive every call. */
spi_rpc_service spi_health_service_methods(spi_health_service *service);

/* Says NOT_SERVING from now on, and to every watcher. */
void spi_health_service_drain(spi_health_service *service);

#endif
