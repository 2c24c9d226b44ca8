/* Who may make which call now, and what the operator hears of those that fail. */
#ifndef SPI_SERVER_SERVICES_AUTH_H
#define SPI_SERVER_SERVICES_AUTH_H

#include "proto/messages/decode.h"
#include "server/rpc/call.h"
#include "server/services/stats.h"
#include "server/services/tokens.h"

/* With only `stats` set, it lets every call in. */
typedef struct spi_auth {
    spi_tokens *tokens;
    bool draining;
    spi_services_stats *stats;
    spi_services_log log;
} spi_auth;

/* Returns the name of the holder of the call's token, which is empty if none is needed. Returns
 * NULL, with the fault filled, if the call lacks this right. */
const char *spi_auth_check(const spi_auth *auth, const spi_rpc_call *call, spi_right right,
                           spi_fault *fault);

/* Ends the call with the fault, and counts and logs it. `world` may be empty. */
void spi_auth_fail(const spi_auth *auth, spi_rpc_call *call, const char *world,
                   const spi_fault *fault);

void spi_auth_log(const spi_auth *auth, const char *event, const char *world, const char *cause);

#endif
