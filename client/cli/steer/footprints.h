/* The tour of each method's take from above: a dot where a foot held, a smear where it slid. */
#ifndef SPI_CLI_FOOTPRINTS_H
#define SPI_CLI_FOOTPRINTS_H

#include "client/cli/steer/take.h"

/* The takes differ only in their method. `title` may be a user's text. */
bool spi_footprints_save(const spi_steered_take takes[SPI_TAKE_METHOD_COUNT], const char *title,
                         const char *path, spi_error *error);

#endif
