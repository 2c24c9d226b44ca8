/* A command as a table, from which its parsing and its help both come. To add one, write a file in
 * client/cli/commands/ and list it in main.c. */
#ifndef SPI_CLI_COMMAND_H
#define SPI_CLI_COMMAND_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "client/cli/shell/terminal.h"

typedef enum spi_exit {
    SPI_EXIT_SUCCESS = 0,
    SPI_EXIT_FAILURE = 1,
    SPI_EXIT_MISUSE = 2,
} spi_exit;

/* Each names the type of the field that it fills. */
typedef enum spi_option_kind {
    SPI_OPTION_SWITCH,  /* bool */
    SPI_OPTION_TEXT,    /* const char *, never empty */
    SPI_OPTION_NUMBER,  /* double */
    SPI_OPTION_INTEGER, /* long */
} spi_option_kind;

/* A name for a number, as "run" is for gait 2. */
typedef struct spi_option_word {
    const char *word;
    double value;
} spi_option_word;

/* An option that is not given and has no fallback leaves its field zero. Of two, the last counts.
 */
typedef struct spi_option {
    const char *flag;  /* "--hertz"; NULL for an operand, which is told by its place */
    const char *value; /* what the help calls the value: "N"; NULL for a switch */
    spi_option_kind kind;
    bool required;
    size_t offset; /* of its field in the command's settings */
    double low;    /* a number's range, ends included */
    double high;
    const spi_option_word *words; /* optional; ends with a NULL word */
    const char *fallback;         /* the default, as a user would type it */
    const char *help;             /* a phrase, with no full stop */
} spi_option;

enum {
    SPI_MAX_OPTIONS = 64
};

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
