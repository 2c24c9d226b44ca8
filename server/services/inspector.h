/* sixphase.v1.Inspector: a read-only view of the registry, for tools. */
#ifndef SPI_SERVER_SERVICES_INSPECTOR_H
#define SPI_SERVER_SERVICES_INSPECTOR_H

#include "proto/messages/arena.h"
#include "server/rpc/call.h"
#include "server/services/auth.h"
#include "server/services/registry.h"

enum {
    SPI_MAX_WATCHERS = 64 /* of one server; each costs the game that it watches a little */
};

typedef struct spi_inspector_service {
    spi_registry *registry;
    spi_arena *arena;      /* reset after each request */
    double (*clock)(void); /* seconds */
    const spi_auth *auth;
    size_t watchers;
} spi_inspector_service;

/* `service` must outlive every call. */
spi_rpc_service spi_inspector_service_methods(spi_inspector_service *service);

#endif
