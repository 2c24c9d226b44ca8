/* Who may have a world's name. A game that says who it is, as the SDK does, keeps its world for as
 * long as it runs. Any other client's world goes to the next stream that names it. */
#ifndef SPI_SERVER_SERVICES_CLAIM_H
#define SPI_SERVER_SERVICES_CLAIM_H

#include <stdint.h>

#include "proto/messages/decode.h"

#define SPI_GAME_METADATA "sixphase-game"

typedef struct spi_claim {
    uint64_t game;    /* 0 if it has not said */
    uint64_t attempt; /* rises with each of its streams */
    double heard_at;  /* on the server's clock */
} spi_claim;

/* From the metadata's value, which may be NULL: two numbers with a space between. */
bool spi_claim_read(const char *text, double now, spi_claim *claim, spi_fault *fault);

/* Whether a new stream takes the place of the one that has this world. */
bool spi_claim_prevails(const spi_claim *claim, const spi_claim *holder, const char *world,
                        spi_fault *fault);

#endif
