/* A command as a table, from which its parsing and its help both come. To add one, write a file in
 * client/cli/commands/ and list it in main.c. */
#ifndef SPI_CLI_COMMAND_H
#define SPI_CLI_COMMAND_H

#include "base/options.h"
#include "client/cli/shell/terminal.h"

typedef enum spi_exit {
    SPI_EXIT_SUCCESS = 0,
    SPI_EXIT_FAILURE = 1,
    SPI_EXIT_MISUSE = 2,
} spi_exit;

typedef struct spi_example {
    const char *arguments; /* what follows the command's name */
    const char *purpose;
} spi_example;

typedef struct spi_cli_command {
    const char *name;        /* one word, or several: "profile check" */
    const char *summary;     /* a phrase for the list of commands */
    const char *description; /* sentences, which the help wraps */
    const spi_option *options;
    size_t option_count;
    const spi_example *examples; /* at least one */
    size_t example_count;
    size_t settings_size;
    /* Fills `error` unless it succeeds. It need not check what it printed: the shell does. */
    spi_exit (*run)(const void *settings, spi_terminal *terminal, spi_error *error);
} spi_cli_command;

typedef struct spi_program {
    const char *description;
    const spi_cli_command *const *commands;
    size_t command_count;
} spi_program;

#endif
