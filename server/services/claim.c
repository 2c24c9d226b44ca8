#include "server/services/claim.h"

#include <stdlib.h>

/* Seconds without a tick after which a game is taken to have crashed. An idle SDK sends one a
 * second. */
#define PRESUMED_DEAD 5.0

bool spi_claim_read(const char *text, double now, spi_claim *claim, spi_fault *fault) {
    *claim = (spi_claim){.heard_at = now};
    if (!text) {
        return true;
    }
    char *end = NULL;
    claim->game = strtoull(text, &end, 10);
    claim->attempt = strtoull(end, &end, 10);
    return (claim->game && claim->attempt && !*end) ||
           spi_fault_set(fault, SPI_GRPC_INVALID_ARGUMENT,
                         SPI_GAME_METADATA " must be two numbers above 0 with a space between: the "
                                           "game's own, and that of this attempt");
}

bool spi_claim_prevails(const spi_claim *claim, const spi_claim *holder, const char *world,
                        spi_fault *fault) {
    if (!holder->game) {
        return true;
    }
    if (claim->game == holder->game) {
        return claim->attempt > holder->attempt ||
               spi_fault_set(fault, SPI_GRPC_ABORTED,
                             "a later attempt of this game has world \"%s\" already", world);
    }
    return claim->heard_at - holder->heard_at > PRESUMED_DEAD ||
           spi_fault_set(fault, SPI_GRPC_ALREADY_EXISTS,
                         "another game is running world \"%s\"; give each game server its own name",
                         world);
}
