/* Splits CSV into rows and cells, as spreadsheets of any country write it. */
#ifndef SPI_CLI_CURVE_CSV_ROW_H
#define SPI_CLI_CURVE_CSV_ROW_H

#include "client/cli/curve/document.h"

enum {
    SPI_CSV_MAX_CELLS = 1024
};

typedef struct spi_csv_row {
    const char *start;
    spi_span cells[SPI_CSV_MAX_CELLS]; /* without their quotes and padding */
    size_t count;                      /* up to the last that is not empty */
    bool too_wide;                     /* so it lacks its last cells */
} spi_csv_row;

/* Moves `*cursor` past a row, or returns false at the NUL. A '#' starts a comment, which is an
 * empty row. Where the separator is a space, several count as one. */
bool spi_csv_next_row(const char **cursor, char separator, spi_csv_row *row);

/* Whether a cell is a number, with either decimal mark. */
bool spi_csv_is_number(spi_span cell);

/* Whether a cell begins as a number does, whatever follows. */
bool spi_csv_starts_as_number(spi_span cell);

size_t spi_csv_count_numbers(const spi_csv_row *row);

/* Empty past the row's end. */
spi_span spi_csv_cell(const spi_csv_row *row, size_t column);

/* The separator that gives the most rows of numbers. */
char spi_csv_separator(const char *text);

/* Whether a cell is a number with a comma that cannot be a thousands separator. */
bool spi_csv_has_decimal_comma(spi_span cell);

/* A comma if some cell is such a number, or else a point. */
char spi_csv_decimal_mark(const char *text, char separator);

#endif
