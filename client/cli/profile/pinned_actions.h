/* A profile's actions as two tables for people: their hits, and their strikes. */
#ifndef SPI_CLI_PINNED_ACTIONS_H
#define SPI_CLI_PINNED_ACTIONS_H

#include "client/cli/shell/terminal.h"
#include "core/model/profile.h"

void spi_print_pinned_actions(spi_terminal *terminal, const spi_profile *profile);

#endif
