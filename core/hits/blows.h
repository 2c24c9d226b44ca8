/* Which of an action's candidates are its blows, if it is an attack at all. */
#ifndef SPI_HITS_BLOWS_H
#define SPI_HITS_BLOWS_H

#include "core/hits/candidates.h"

typedef struct spi_blows {
    const spi_stroke *items[SP_MAX_HITS]; /* borrowed from the candidates, in no order */
    uint32_t count;
    float evidence; /* that the action is an attack; 1 leaves that open */
    float doubt;    /* from 0 to 1: how nearly the closest call went the other way */
} spi_blows;

spi_blows spi_blows_choose(const spi_candidates *candidates, const spi_figure *figure,
                           spi_clues clues);

#endif
