/* Where a command's output goes, and what that place can show. */
#ifndef SPI_CLI_TERMINAL_H
#define SPI_CLI_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

#include "base/error.h"

typedef struct spi_terminal {
    FILE *file; /* borrowed */
    int width;  /* columns; 80 for a pipe or a file */
    int height; /* lines that can be redrawn; 0 if the cursor cannot be moved */
    bool colour;
    bool unicode;
    int failure; /* the errno of the first write that failed, after which nothing is written */
} spi_terminal;

typedef enum spi_style {
    SPI_STYLE_PLAIN,
    SPI_STYLE_BOLD,
    SPI_STYLE_FAINT,
    SPI_STYLE_ALERT,
    SPI_STYLE_RED,
    SPI_STYLE_GREEN,
    SPI_STYLE_YELLOW,
    SPI_STYLE_BLUE,
    SPI_STYLE_MAGENTA,
    SPI_STYLE_CYAN,
} spi_style;

/* Asks the system, and NO_COLOR. */
spi_terminal spi_terminal_of(FILE *file);

/* For our own text. What a user wrote goes through spi_print_name. */
void spi_print(spi_terminal *terminal, const char *format, ...) SPI_PRINTF(2, 3);
void spi_print_styled(spi_terminal *terminal, spi_style style, const char *format, ...)
    SPI_PRINTF(3, 4);

/* Prints a user's text, with '?' for whatever the terminal might obey or could not show. Unless
 * `columns` is 0, it is padded or cut to that width. */
void spi_print_name(spi_terminal *terminal, spi_style style, const char *name, int columns);

/* The columns that spi_print_name would fill. */
int spi_name_width(const spi_terminal *terminal, const char *name);

/* Prints words, which may be a user's, and a line break. The cursor is at column `indent`, as is
 * the start of each further line. */
void spi_print_wrapped(spi_terminal *terminal, int indent, const char *text);

/* Moves up over the last `count` lines and clears them. Only for a terminal with a height. */
void spi_terminal_erase(spi_terminal *terminal, int count);

/* Returns false once any write has failed, so that a command that streams can stop. */
bool spi_terminal_flush(spi_terminal *terminal);

#endif
