/* How hard a stroke would hit, by which it is compared with the others of its action. */
#ifndef SPI_HITS_POWER_H
#define SPI_HITS_POWER_H

#include "core/hits/stroke.h"

/* 0 for a stroke that is too slight to be a blow. `fastest` is the top speed of the strokes that it
 * could be the recovery from. */
float spi_stroke_power(const spi_stroke *stroke, const spi_figure *figure, spi_clues clues,
                       float fastest);

#endif
