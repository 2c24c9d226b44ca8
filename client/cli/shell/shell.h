/* Runs the command that a command line names, or prints its help, and reports how it went. */
#ifndef SPI_CLI_SHELL_H
#define SPI_CLI_SHELL_H

#include "client/cli/shell/command.h"

/* `arguments` follow the program's name and end with NULL. Output that cannot be written is a
 * failure, except where its reader has left, as `head` does. */
spi_exit spi_shell_run(const spi_program *program, const char *const *arguments,
                       spi_terminal *output, spi_terminal *errors);

#endif
