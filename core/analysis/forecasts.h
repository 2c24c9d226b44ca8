/* Foretells the strikes of the actions that a character plays, and teaches the world each play.
 * Each function does nothing for a window that has no play, as one with no context has not. */
#ifndef SPI_ANALYSIS_FORECASTS_H
#define SPI_ANALYSIS_FORECASTS_H

#include "core/analysis/analyzer.h"

/* Gives a window that has just opened its play. If memory runs out it has none. */
void spi_forecasts_begin(spi_analyzer *analyzer, spi_window *window, float blend_in);

/* Call it when the window has its new rate, before its clock has run. */
void spi_forecasts_change_rate(spi_analyzer *analyzer, spi_window *window);

/* Before a gap in the poses: the play will teach only what it has shown so far. */
void spi_forecasts_lose_sight(const spi_analyzer *analyzer, spi_window *window);

/* Reports what a start or a change of rate has left to tell, once the window's clock has run. */
void spi_forecasts_announce(spi_analyzer *analyzer, spi_window *window);

/* The play loses these regions, and the world learns what it showed of them. Their strikes
 * to come are withdrawn. */
void spi_forecasts_let_go(spi_analyzer *analyzer, spi_window *window, spi_region_set regions);

#endif
