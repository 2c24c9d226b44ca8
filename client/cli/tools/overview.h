/* What a server holds: its worlds and their sessions, or just those of `inspector->world`. */
#ifndef SPI_CLI_OVERVIEW_H
#define SPI_CLI_OVERVIEW_H

#include "client/cli/tools/inspector.h"

/* Two tables, with what needs a look first. Unless `all`, each is cut short, and says so. */
bool spi_print_overview(spi_terminal *terminal, spi_inspector *inspector, bool all,
                        spi_error *error);

/* One object, {"worlds": [...], "sessions": [...]}, printed as the pages come. A failure leaves it
 * unclosed, so that a part cannot be taken for the whole. */
bool spi_print_overview_json(spi_terminal *terminal, spi_inspector *inspector, spi_error *error);

#endif
