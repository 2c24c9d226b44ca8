/* Stock ALS beside the corrected play rate and stride blend, across scales, as a picture. */
#ifndef SPI_CLI_RATE_PLOT_H
#define SPI_CLI_RATE_PLOT_H

#include "base/error.h"
#include "core/model/rate.h"

typedef struct spi_rate_plot {
    const spi_locomotion_settings *settings; /* completed; its mode is ignored */
    spi_locomotion request;                  /* its scale is positive, and is marked */
    const char *subtitle;
} spi_rate_plot;

/* Writes SVG, whole or not at all. */
bool spi_rate_plot_save(const spi_rate_plot *plot, const char *path, spi_error *error);

#endif
