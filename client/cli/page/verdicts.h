/* What became of a live session's forecasts, as run/forecast_score.h judges it. The page only draws
 * these. Private to this folder. */
#ifndef SPI_CLI_PAGE_VERDICTS_H
#define SPI_CLI_PAGE_VERDICTS_H

#include "client/cli/run/run.h"
#include "sixphase/v1/inspector.pb-c.h"

/* Adds an update to `recent`, which starts zeroed and keeps only what can still change a verdict.
 * Returns a JSON array of the forecasts that it has, each with its verdict so far: see `Verdict` in
 * assets/messages.js. The caller frees that, which is NULL if memory ran out. */
char *spi_page_verdicts(spi_run *recent, const Sixphase__V1__SessionUpdate *update);

#endif
