/* A run in a few lines. */
#ifndef SPI_CLI_SUMMARY_H
#define SPI_CLI_SUMMARY_H

#include "client/cli/run/run.h"
#include "client/cli/shell/terminal.h"

/* The hit windows, as a table. Prints nothing if none opened. */
void spi_print_hits(spi_terminal *terminal, const spi_run *run);

/* How often the feet landed, and what planting them took at the character's scale. Prints nothing
 * if there are no feet. */
void spi_print_foot_summary(spi_terminal *terminal, const spi_run *run, double scale);

/* The strokes that the timeline ranks, as a table. */
void spi_print_strongest(spi_terminal *terminal, const spi_run *run);

/* How many strikes were foretold, and how far off. Prints nothing if none was. */
void spi_print_forecast_summary(spi_terminal *terminal, const spi_run *run);

/* The mean play rate while the character travels, beside stock ALS's. */
void spi_print_rate_summary(spi_terminal *terminal, const spi_run *run);

/* The ground speed that the server was surest of. Prints nothing if it measured none. */
void spi_print_ground_speed(spi_terminal *terminal, const spi_run *run);

#endif
