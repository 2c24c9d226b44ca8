/* sixphase.v1.Analyzer. Each stream is a world, which ends with it. */
#ifndef SPI_SERVER_SERVICES_ANALYZER_H
#define SPI_SERVER_SERVICES_ANALYZER_H

#include "server/rpc/call.h"
#include "server/services/auth.h"
#include "server/services/registry.h"
#include "server/services/ticker.h"

typedef struct spi_analyzer_service {
    spi_registry *registry; /* whose worlds have the ticker's sink */
    spi_ticker *ticker;
    double (*clock)(void); /* seconds */
    const spi_auth *auth;
    spi_budget *memory; /* of all worlds */
    spi_rpc_loan loan;  /* of the ticker's reply */
} spi_analyzer_service;

/* `service` must outlive every call. */
spi_rpc_service spi_analyzer_service_methods(spi_analyzer_service *service);

/* Ends the worlds whose tokens are no longer accepted. */
void spi_analyzer_service_recheck(spi_analyzer_service *service);

#endif
