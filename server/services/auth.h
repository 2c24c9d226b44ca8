/* Who may make which call now, and what the operator hears of those that fail. */
#ifndef SPI_SERVER_SERVICES_DOOR_H
#define SPI_SERVER_SERVICES_DOOR_H

#include "proto/messages/decode.h"
#include "server/rpc/call.h"
#include "server/services/stats.h"
#include "server/services/tokens.h"

/* With only `stats` set, it is open to all. */
typedef struct spi_door {
    spi_tokens *tokens;
    bool draining;
    spi_services_stats *stats;
    spi_services_news news;
} spi_door;

/* Returns the name of the holder of the call's token, which is empty if none is needed. Returns
 * NULL, with the fault filled, if the call lacks this right. */
const char *spi_door_check(const spi_door *door, const spi_rpc_call *call, spi_right right,
                           spi_fault *fault);

/* Ends the call with the fault, and counts and tells it. `world` may be empty. */
void spi_door_fail(const spi_door *door, spi_rpc_call *call, const char *world,
                   const spi_fault *fault);

void spi_door_say(const spi_door *door, const char *event, const char *world, const char *cause);

#endif
