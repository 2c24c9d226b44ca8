/* Which way a figure faces. */
#ifndef SPI_HITS_FRONT_H
#define SPI_HITS_FRONT_H

#include "core/hits/figure.h"

/* Fills `forward` for a figure that has a torso: from its profile, or else from its limbs. */
void spi_figure_find_front(spi_figure *figure);

#endif
