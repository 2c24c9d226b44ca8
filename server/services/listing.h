/* Pages of worlds, sessions and actions. A page token is the key of the last item, not its place,
 * so what comes and goes between two pages moves nothing else. */
#ifndef SPI_SERVER_SERVICES_LISTING_H
#define SPI_SERVER_SERVICES_LISTING_H

#include "proto/messages/decode.h"
#include "server/services/describe.h"

/* Where a listing looks, and when. */
typedef struct spi_listing {
    const spi_registry *registry;
    spi_arena *arena;
    double now;
} spi_listing;

/* Each fills an initialized reply, which lives in the arena, or else the fault. */
bool spi_list_worlds(const spi_listing *listing, const Sixphase__V1__ListWorldsRequest *request,
                     Sixphase__V1__ListWorldsReply *reply, spi_fault *fault);
bool spi_list_sessions(const spi_listing *listing, const Sixphase__V1__ListSessionsRequest *request,
                       Sixphase__V1__ListSessionsReply *reply, spi_fault *fault);
bool spi_list_actions(const spi_listing *listing, const spi_named_world *named,
                      const Sixphase__V1__ListActionsRequest *request,
                      Sixphase__V1__ListActionsReply *reply, spi_fault *fault);

#endif
