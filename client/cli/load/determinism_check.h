/* Checks that twins, two characters that get the same commands, get the same events bit for bit.
 *
 * Either may be any number of events ahead, so events are not kept. Each twin has a running digest
 * of all that it has received; the one ahead leaves a mark, which the other checks as it passes. */
#ifndef SPI_CLI_DETERMINISM_CHECK_H
#define SPI_CLI_DETERMINISM_CHECK_H

#include <stdbool.h>
#include <stdint.h>

#include "sixphase.h"

typedef struct spi_event_digest {
    uint64_t events;
    uint64_t digest;
} spi_event_digest;

/* A zeroed pair has received nothing. */
typedef struct spi_determinism_check {
    spi_event_digest received[2];
    spi_event_digest mark; /* of no events if there is none */
    bool stopped;          /* they are compared no more */
} spi_determinism_check;

/* Takes the next event of twin 0 or 1. Forecasts do not count: they depend on what each world has
 * learned, from its other characters too. Returns false, once, when the twins are found to differ.
 * A cycle that a lost stream ended stops the check. */
bool spi_determinism_check_add(spi_determinism_check *twins, int twin, const sp_event *event);

/* For when both have had all their answers. Returns false if they differ and that is news. */
bool spi_determinism_check_finish(spi_determinism_check *twins);

#endif
