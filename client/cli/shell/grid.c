#include "client/cli/shell/grid.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

enum {
    WIDEST_COLUMN = 40,
    GAP = 2,
};

typedef struct grid_printer {
    const spi_grid *grid;
    spi_terminal *terminal;
    int widths[SPI_GRID_MAX_COLUMNS]; /* 0 for a column that is left out */
    int spaces;                       /* owed to the next text, so that no line ends with any */
} grid_printer;

static const char *after(const char *cell) {
    return cell + 1 + strlen(cell + 1) + 1;
}

static void append(spi_grid *grid, const char *cell) {
    if (spi_buffer_append(&grid->cells, cell, (size_t)(after(cell) - cell))) {
        grid->cell_count++;
    } else {
        grid->out_of_memory = true;
    }
}

void spi_grid_add(spi_grid *grid, spi_style style, const char *format, ...) {
    char cell[2048];
    cell[0] = (char)style;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cell + 1, sizeof cell - 1, format, arguments);
    va_end(arguments);
    append(grid, cell);
}

void spi_grid_skip(spi_grid *grid, size_t count) {
    for (size_t i = 0; i < count; i++) {
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", "");
    }
}

void spi_grid_end_row(spi_grid *grid) {
    size_t filled = grid->cell_count % grid->column_count;
    spi_grid_skip(grid, filled > 0 ? grid->column_count - filled : 0);
}

size_t spi_grid_row_count(const spi_grid *grid) {
    return grid->cell_count / grid->column_count;
}

void spi_grid_add_rows(spi_grid *grid, const spi_grid *from, size_t limit) {
    const char *cell = (const char *)from->cells.bytes;
    for (size_t i = 0; i < from->cell_count && i / from->column_count < limit; i++) {
        append(grid, cell);
        cell = after(cell);
    }
    grid->out_of_memory |= from->out_of_memory;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static void measure(grid_printer *printer) {
    const spi_grid *grid = printer->grid;
    const char *cell = (const char *)grid->cells.bytes;
    for (size_t i = 0; i < grid->cell_count; i++, cell = after(cell)) {
        size_t column = i % grid->column_count;
        if (cell[1]) {
            int width = spi_name_width(printer->terminal, cell + 1);
            int title = (int)strlen(grid->columns[column].title);
            printer->widths[column] =
                larger(printer->widths[column], larger(title, width > WIDEST_COLUMN ? 1 : width));
        }
    }
}

static void print_cell(grid_printer *printer, size_t column, spi_style style, const char *text) {
    if (printer->widths[column] > 0) {
        int room = larger(0, printer->widths[column] - spi_name_width(printer->terminal, text));
        bool right = printer->grid->columns[column].right;
        printer->spaces += right ? room : 0;
        if (*text) {
            spi_print(printer->terminal, "%*s", printer->spaces, "");
            spi_print_name(printer->terminal, style, text, 0);
            printer->spaces = 0;
        }
        printer->spaces += (right ? 0 : room) + GAP;
    }
    if (column + 1 == printer->grid->column_count) {
        spi_print(printer->terminal, "\n");
        printer->spaces = 0;
    }
}

void spi_grid_print(const spi_grid *grid, spi_terminal *terminal) {
    size_t count = grid->column_count;
    assert(count > 0 && count <= SPI_GRID_MAX_COLUMNS);
    if (grid->out_of_memory) {
        terminal->failure = ENOMEM;
        return;
    }
    grid_printer printer = {.grid = grid, .terminal = terminal};
    measure(&printer);
    for (size_t i = 0; i < count; i++) {
        print_cell(&printer, i, SPI_STYLE_BOLD, grid->columns[i].title);
    }
    const char *cell = (const char *)grid->cells.bytes;
    for (size_t i = 0; i < grid->cell_count; i++, cell = after(cell)) {
        print_cell(&printer, i % count, (spi_style)cell[0], cell + 1);
    }
}

void spi_grid_free(spi_grid *grid) {
    spi_buffer_free(&grid->cells);
    grid->cell_count = 0;
}
