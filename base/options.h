/* Reads a command line, and the environment, into a struct of settings, by a table of options. */
#ifndef SPI_BASE_OPTIONS_H
#define SPI_BASE_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

/* Each names the type of the field that it fills. */
typedef enum spi_option_kind {
    SPI_OPTION_SWITCH,  /* bool */
    SPI_OPTION_TEXT,    /* const char *, never empty unless the syntax is strict */
    SPI_OPTION_NUMBER,  /* double */
    SPI_OPTION_INTEGER, /* long */
    SPI_OPTION_COUNT,   /* size_t, written in digits alone */
    SPI_OPTION_REQUEST, /* bool: a switch such as --help, with which no variable is read */
    SPI_OPTION_LIST,    /* spi_option_list: each value of a flag, or all of a command's operands */
} spi_option_kind;

typedef struct spi_option_list {
    const char **items; /* none is empty */
    size_t count;
} spi_option_list;

/* A name for a number, as "run" is for gait 2. */
typedef struct spi_option_word {
    const char *word;
    double value;
} spi_option_word;

/* An option that is not given and has no fallback leaves its field as it was. */
typedef struct spi_option {
    const char *flag;  /* "--hertz"; NULL for an operand, which is told by its place */
    const char *value; /* what the help calls the value: "N"; NULL for a switch */
    spi_option_kind kind;
    bool required;
    size_t offset; /* of its field in the settings */
    double low;    /* a number's range, ends included */
    double high;
    const spi_option_word *words; /* optional; ends with a NULL word */
    const char *fallback;         /* the default, as a user would type it */
    const char *help;             /* a phrase, with no full stop */
} spi_option;

enum {
    SPI_MAX_OPTIONS = 64
};

typedef struct spi_syntax {
    const spi_option *options;
    size_t option_count;
    /* Every argument is a flag or its value, which may be empty or look like a flag, and no flag
     * may be given twice. Otherwise the last of two counts, and all after `--` are operands. */
    bool strict;
    /* If set, a flag that is not given is read from the environment: "--max-age" from this and
     * "MAX_AGE". An empty variable counts as none, and a switch's is 1, true, 0 or false. */
    const char *variable_prefix;
} spi_syntax;

/* `arguments` lack the program's or command's name, and end with NULL. Flags take `--flag value` or
 * `--flag=value`, and cannot be shortened; operands may stand among them. `settings` afterwards
 * borrows from the arguments and the environment. A failure is the user's misuse. */
bool spi_options_parse(const spi_syntax *syntax, const char *const *arguments, void *settings,
                       spi_error *error);

/* Frees the lists of settings that began zeroed, also after a failure. */
void spi_options_free(const spi_syntax *syntax, void *settings);

#endif
