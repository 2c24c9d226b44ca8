/* Two characters that get the same commands, and so must hear the same events, bit for bit.
 *
 * Either may be any number of events ahead, so events are not kept. Each twin has a running digest
 * of all that it has heard; the one ahead leaves a mark, which the other checks as it passes. */
#ifndef SPI_CLI_TWINS_H
#define SPI_CLI_TWINS_H

#include <stdbool.h>
#include <stdint.h>

#include "sixphase.h"

typedef struct spi_hearing {
    uint64_t events;
    uint64_t digest;
} spi_hearing;

/* A zeroed pair has heard nothing. */
typedef struct spi_twins {
    spi_hearing heard[2];
    spi_hearing mark; /* of no events if there is none */
    bool parted;      /* they are compared no more */
} spi_twins;

/* Takes the next event of twin 0 or 1. Forecasts do not count: they depend on what each world has
 * learned, from its other characters too. Returns false, once, when the twins are found to differ.
 * A cycle that a lost stream ended parts them. */
bool spi_twins_hear(spi_twins *twins, int twin, const sp_event *event);

/* For when both have had all their answers. Returns false if they differ and that is news. */
bool spi_twins_finish(spi_twins *twins);

#endif
