/* Actions' strikes as a profile's file has them, and as a table for people. */
#ifndef SPI_CLI_STRIKE_GRID_H
#define SPI_CLI_STRIKE_GRID_H

#include "client/cli/shell/grid.h"
#include "core/model/profile.h"

/* One of the profile's strikes. It borrows its region's name. */
spi_strike_spec spi_strike_spell(const spi_profile *profile, const spi_strike *strike);

/* An empty table, which the caller prints and frees. */
spi_grid spi_strike_grid(void);

/* Adds a row. `strike` is NULL for an action that has none. */
void spi_strike_grid_add(spi_grid *grid, const char *context, const spi_strike_spec *strike);

#endif
