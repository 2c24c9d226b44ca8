/* How far a stroke shows that its action is an attack, and no other brisk movement. */
#ifndef SPI_HITS_EVIDENCE_H
#define SPI_HITS_EVIDENCE_H

#include "core/hits/stroke.h"

/* Its power, less what sets it apart from a blow. At 1 the matter is open. */
float spi_stroke_evidence(const spi_stroke *stroke, const spi_figure *figure);

/* From 0 to 1: what the rest of the body leaves of that, if it falls, jumps or runs. */
float spi_figure_poise(const spi_figure *figure);

#endif
