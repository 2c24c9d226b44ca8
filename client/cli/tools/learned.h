/* A world's learned actions, for people or for a profile. A failure prints nothing. */
#ifndef SPI_CLI_LEARNED_H
#define SPI_CLI_LEARNED_H

#include "client/cli/shell/terminal.h"
#include "client/cli/tools/inspector.h"

typedef struct spi_learned_query {
    spi_inspector *inspector;
    const char *world;
    const char *profile; /* NULL for any; it is a failure if only others have learned something */
} spi_learned_query;

/* A table, with a row for each strike. */
bool spi_print_learned(spi_terminal *terminal, const spi_learned_query *query, spi_error *error);

/* The array that a profile's `actions` takes, so it fails if they are of several profiles. An
 * action with no strike is left out: in a profile it would never be learned again. */
bool spi_print_learned_json(spi_terminal *terminal, const spi_learned_query *query,
                            spi_error *error);

#endif
