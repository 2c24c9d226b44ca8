/* Reads a command's arguments into its settings. */
#ifndef SPI_CLI_ARGUMENTS_H
#define SPI_CLI_ARGUMENTS_H

#include "client/cli/shell/command.h"

/* `arguments` follow the command's name and end with NULL. Flags take `--flag value` or
 * `--flag=value`, operands may stand among them, and all after `--` are operands. `settings` starts
 * zeroed, and afterwards borrows from `arguments`. A failure is the user's misuse. */
bool spi_parse_arguments(const spi_cli_command *command, const char *const *arguments,
                         void *settings, spi_error *error);

/* Whether `--help` or `-h` stands before any `--`. */
bool spi_arguments_ask_for_help(const char *const *arguments);

#endif
