/* The rows of a run's picture. Each takes a chart whose x axis is the stretch of time to show, and
 * chooses its y axis from the whole run, so that every stretch has the same one. */
#ifndef SPI_CLI_LANES_H
#define SPI_CLI_LANES_H

#include "client/cli/plot/chart.h"
#include "client/cli/run/run.h"

enum {
    SPI_LANE_LABEL_WIDTH = 104 /* to the left of the chart, for the lane's name and axis */
};

void spi_draw_action_lane(spi_chart lane, const spi_run *run);
/* Also draws two strips, a few pixels high: forecasts over the chart, and stages under it. */
void spi_draw_region_lane(spi_chart lane, const spi_run *run, const spi_run_region *region);
void spi_draw_foot_lane(spi_chart lane, const spi_run *run, const spi_run_foot *foot);
void spi_draw_rate_lane(spi_chart lane, const spi_run *run);

/* Two lines, the second 20 pixels below the first. */
void spi_draw_lane_legend(spi_legend legend);

#endif
