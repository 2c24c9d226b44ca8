/* Gives a character's windows the strikes that its world has learned, and teaches the world each
 * play. An action that is pinned, or has no context, teaches nothing. */
#ifndef SPI_ANALYSIS_FORECASTS_H
#define SPI_ANALYSIS_FORECASTS_H

#include "core/analysis/analyzer.h"

/* These are the windows' own calls, with what a play needs besides. If memory runs out, a window
 * opens with no play. */
void spi_forecasts_open(spi_analyzer *analyzer, const spi_boundary *start);
void spi_forecasts_close(spi_analyzer *analyzer, spi_window *window);
void spi_forecasts_set_rate(spi_analyzer *analyzer, spi_window *window, float play_rate);

/* Before a gap in the poses: the play will teach only what it has shown so far. */
void spi_forecasts_lose_sight(const spi_analyzer *analyzer, spi_window *window);

/* The play loses these regions, and the world learns what it showed of them. Their strikes
 * to come are withdrawn. */
void spi_forecasts_let_go(spi_analyzer *analyzer, spi_window *window, spi_region_set regions);

#endif
