/* The commands of `sixphase`, each in the file of its name. */
#ifndef SPI_CLI_COMMANDS_H
#define SPI_CLI_COMMANDS_H

#include "client/cli/shell/command.h"

extern const spi_cli_command spi_play_command;
extern const spi_cli_command spi_rate_command;

#endif
