/* The lanes at the top of a run's picture, one for each region that hits. */
#ifndef SPI_CLI_HIT_MARKS_H
#define SPI_CLI_HIT_MARKS_H

#include "client/cli/plot/chart.h"
#include "client/cli/run/run.h"

void spi_draw_hit_lane(spi_chart lane, const spi_run *run, const spi_run_region *region);

/* Frames the windows in the region's own lane, so that they can be held against its speed. */
void spi_draw_hit_frames(const spi_chart *lane, const spi_run *run, const spi_run_region *region);

/* One line. */
void spi_draw_hit_legend(spi_legend legend);

#endif
