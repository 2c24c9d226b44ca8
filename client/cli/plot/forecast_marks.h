/* What was foretold of a region, drawn just above its lane. */
#ifndef SPI_CLI_FORECAST_MARKS_H
#define SPI_CLI_FORECAST_MARKS_H

#include "client/cli/plot/chart.h"
#include "client/cli/run/run.h"

void spi_draw_forecasts(const spi_chart *lane, const spi_run_region *region);

/* One line. */
void spi_draw_forecast_legend(spi_legend legend);

#endif
