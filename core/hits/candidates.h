/* The strokes of an action that may be blows: all but the wind-ups, the recoveries, and those that
 * part of a play leaves in doubt. */
#ifndef SPI_HITS_CANDIDATES_H
#define SPI_HITS_CANDIDATES_H

#include "core/hits/stroke.h"

enum {
    SPI_MAX_CANDIDATES = 3 * SP_MAX_HITS
};

typedef struct spi_candidates {
    spi_stroke items[SPI_MAX_CANDIDATES]; /* the most powerful, and those first */
    uint32_t count;
} spi_candidates;

/* They borrow from the figure. */
void spi_candidates_gather(spi_candidates *candidates, const spi_figure *figure, spi_clues clues);

#endif
