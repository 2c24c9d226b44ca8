/* sixphase.v1.Analyzer. Each stream is a world, which ends with it. */
#ifndef SPI_SERVER_SERVICES_ANALYZER_H
#define SPI_SERVER_SERVICES_ANALYZER_H

#include "server/services/pacer.h"

typedef struct spi_analyzer_service {
    spi_registry *registry;
    double (*clock)(void); /* seconds */
    const spi_auth *auth;
    spi_pacer *pacer;
} spi_analyzer_service;

/* For the service's registry. */
spi_world_keeper spi_analyzer_service_keeper(spi_analyzer_service *service);

/* `service` must outlive every call. */
spi_rpc_service spi_analyzer_service_methods(spi_analyzer_service *service);

/* Ends the worlds whose tokens are no longer accepted. */
void spi_analyzer_service_recheck(spi_analyzer_service *service);

#endif
