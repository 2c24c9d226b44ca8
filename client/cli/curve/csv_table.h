/* Tells a curve table from a list of keys. A table's first row is a corner cell and the times, and
 * each row below it is a curve's name and its values. The corner may say anything, or nothing. */
#ifndef SPI_CLI_CURVE_CSV_TABLE_H
#define SPI_CLI_CURVE_CSV_TABLE_H

#include "client/cli/curve/csv_row.h"

/* What surrounds the first row of numbers. */
typedef struct spi_csv_context {
    const spi_csv_row *above; /* the last row of words; it may have no cells */
    const char *below;        /* the rest of the text */
    char separator;
    char decimal_mark;
} spi_csv_context;

/* Whether `row` has a table's times. If so, `*corner` is the column before the first. */
bool spi_csv_heads_a_table(const spi_csv_row *row, const spi_csv_context *context, size_t *corner);

#endif
