/* Command-line flags and their environment variables, parsed and explained from one table. */
#ifndef SPI_SERVER_OPS_FLAGS_H
#define SPI_SERVER_OPS_FLAGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "base/error.h"

enum {
    SPI_MAX_FLAGS = 64,
    SPI_MAX_FLAG_COUNT = 1000000000,
};

typedef enum spi_flag_kind {
    SPI_FLAG_SWITCH,  /* a bool, which takes no value */
    SPI_FLAG_REQUEST, /* a switch such as --help, with which the environment is not read */
    SPI_FLAG_TEXT,    /* a const char *, borrowed from the arguments or the environment */
    SPI_FLAG_COUNT,   /* a size_t, from 1 to SPI_MAX_FLAG_COUNT */
} spi_flag_kind;

/* A table of them ends with a zeroed one. */
typedef struct spi_flag {
    const char *name; /* "--listen" */
    spi_flag_kind kind;
    size_t offset;           /* of its value in the settings */
    const char *placeholder; /* for the value, in the help; NULL for a switch */
    const char *help;
} spi_flag;

/* Reads "--name VALUE" and "--name=VALUE" into `settings`, which holds the defaults. `arguments`
 * ends with NULL, and lacks the program's name. No flag may be shortened or given twice, so that
 * what works today keeps its meaning when flags are added.
 *
 * A flag that is not given is read from the environment: "--max-age" from `prefix` and "MAX_AGE".
 * An empty variable counts as none, and a switch's is 1, true, 0 or false. */
bool spi_flags_parse(const spi_flag *flags, const char *const *arguments, const char *prefix,
                     void *settings, spi_error *error);

/* Prints a line for each flag, with its value in `defaults`. */
void spi_flags_explain(const spi_flag *flags, const void *defaults, FILE *out);

#endif
