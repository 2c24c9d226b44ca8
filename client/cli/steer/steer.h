/* The steered comparison: a take for each method and scale, as a table and as footprints. */
#ifndef SPI_CLI_STEER_H
#define SPI_CLI_STEER_H

#include <stdint.h>

#include "client/cli/shell/terminal.h"
#include "client/cli/steer/moves.h"

/* It borrows its texts. */
typedef struct spi_steer_request {
    const char *file;    /* NULL for the demo */
    const char *profile; /* as for spi_moves_find */
    spi_move_names moves;
    double scale; /* 0 for a few, of which 1 is drawn */
    double hertz;
    uint64_t seed;
    const char *plot; /* NULL for no picture */
} spi_steer_request;

bool spi_steer(const spi_steer_request *request, spi_terminal *terminal, spi_error *error);

#endif
