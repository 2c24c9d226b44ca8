/* A run as a picture: lanes for its actions, its hit windows, its feet, each region's stages and
 * the play rate. */
#ifndef SPI_CLI_RUN_PLOT_H
#define SPI_CLI_RUN_PLOT_H

#include "base/error.h"
#include "client/cli/run/run.h"

typedef struct spi_run_plot {
    const spi_run *run;
    const char *title;
    const char *subtitle;
} spi_run_plot;

/* Writes SVG, whole or not at all. A long run wraps into blocks, one below the other. */
bool spi_run_plot_save(const spi_run_plot *plot, const char *path, spi_error *error);

#endif
