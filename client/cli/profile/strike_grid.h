/* Actions' strikes as a table for people. */
#ifndef SPI_CLI_STRIKE_GRID_H
#define SPI_CLI_STRIKE_GRID_H

#include "client/cli/shell/grid.h"
#include "sixphase.h"

/* An empty table, which the caller prints and frees. */
spi_grid spi_strike_grid(void);

/* Adds a row. `strike` is NULL for an action that has none. */
void spi_strike_grid_add(spi_grid *grid, const char *context, const sp_strike *strike);

#endif
