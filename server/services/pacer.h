/* Runs and answers the worlds' ticks, and bounds what they take of one turn of the loop.
 *
 * A tick runs as it arrives, for as long as the turn has time. What is left of it waits, with its
 * call held back, for slices of later turns. */
#ifndef SPI_SERVER_SERVICES_PACER_H
#define SPI_SERVER_SERVICES_PACER_H

#include "server/rpc/call.h"
#include "server/services/auth.h"
#include "server/services/registry.h"

/* Seconds of a turn for the ticks that arrive, and as many again for those that wait. A world that
 * is alone delays only tools and newcomers, and is interrupted less. */
#define SPI_TURN_SECONDS 0.004
#define SPI_LONE_TURN_SECONDS 0.04

/* Set the first four, and initialize the rota. The worlds' owners must be their calls. */
typedef struct spi_pacer {
    spi_registry *registry; /* whose worlds have the ticker's sink */
    spi_ticker *ticker;
    double (*clock)(void); /* seconds */
    const spi_auth *auth;
    spi_rpc_loan loan; /* of the ticker's reply */
    spi_rota rota;
    double spent; /* seconds, on the ticks that have arrived in this turn */
} spi_pacer;

/* From its call's `on_message`. A tick that cannot be answered finishes the call. */
void spi_pacer_take(spi_pacer *pacer, spi_named_world *named, const uint8_t *bytes, size_t size);

/* Begins a turn, and gives the ticks that wait their part of it. Returns whether some still do. */
bool spi_pacer_turn(spi_pacer *pacer);

/* Forgets the unfinished tick, if it has one, of a world that is ending. */
void spi_pacer_abandon(spi_pacer *pacer, spi_named_world *named);

#endif
