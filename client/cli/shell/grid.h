/* A table for people, whose columns are as wide as what they hold. Any cell may be a user's text.
 */
#ifndef SPI_CLI_GRID_H
#define SPI_CLI_GRID_H

#include "base/buffer.h"
#include "client/cli/shell/terminal.h"

enum {
    SPI_GRID_MAX_COLUMNS = 12
};

typedef struct spi_grid_column {
    const char *title;
    bool right; /* aligned as numbers are */
} spi_grid_column;

/* Set the first two, and zero the rest. */
typedef struct spi_grid {
    const spi_grid_column *columns; /* borrowed */
    size_t column_count;
    spi_buffer cells; /* each a style's byte, a text and a NUL */
    size_t cell_count;
    bool out_of_memory;
} spi_grid;

/* Fills the next cell, row by row. */
void spi_grid_add(spi_grid *grid, spi_style style, const char *format, ...) SPI_PRINTF(3, 4);

/* Each leaves cells empty: so many, or the rest of a row that has begun. */
void spi_grid_skip(spi_grid *grid, size_t count);
void spi_grid_end_row(spi_grid *grid);

size_t spi_grid_row_count(const spi_grid *grid);

/* Adds up to `limit` rows of a grid with the same columns. */
void spi_grid_add_rows(spi_grid *grid, const spi_grid *from, size_t limit);

/* Leaves out a column whose cells are all empty. No text is cut, so that a name can be copied: a
 * very long one shifts the rest of its own row. If memory ran out, the terminal fails. */
void spi_grid_print(const spi_grid *grid, spi_terminal *terminal);

void spi_grid_free(spi_grid *grid);

#endif
