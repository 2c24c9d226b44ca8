/* Prints `--help` from the tables. */
#ifndef SPI_CLI_HELP_H
#define SPI_CLI_HELP_H

#include "client/cli/shell/command.h"

void spi_print_program_help(spi_terminal *terminal, const spi_program *program);
void spi_print_command_help(spi_terminal *terminal, const spi_cli_command *command);

#endif
