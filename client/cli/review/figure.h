/* One picture of an actor, as SVG within a page that has sheet.css. */
#ifndef SPI_CLI_FIGURE_H
#define SPI_CLI_FIGURE_H

#include <stdio.h>

#include "client/cli/review/camera.h"

/* The pose at `time`, with the shot's part, its limb and its path marked. */
void spi_figure_draw(FILE *page, const spi_actor *actor, spi_shot shot, double time,
                     bool from_above);

#endif
