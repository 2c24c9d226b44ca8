/* Two hands on one weapon, which strike one blow between them. */
#ifndef SPI_HITS_GRIP_H
#define SPI_HITS_GRIP_H

#include "core/hits/stroke.h"

/* If the other hand goes along with the stroke's, marks it so, and gives it to the hand that leads:
 * the one with a weapon, or else the right. */
void spi_stroke_find_grip(spi_stroke *stroke, const spi_figure *figure);

#endif
