#include "client/cli/profile/strike_grid.h"

#include "base/memory.h"

static const spi_grid_column COLUMNS[] = {{"action"},     {"region"},    {"start", true},
                                          {"peak", true}, {"end", true}, {"heights/s", true}};

spi_grid spi_strike_grid(void) {
    return (spi_grid){COLUMNS, SPI_COUNT(COLUMNS)};
}

void spi_strike_grid_add(spi_grid *grid, const char *context, const sp_strike *strike) {
    spi_grid_add(grid, SPI_STYLE_BOLD, "%s", context);
    if (!strike) {
        spi_grid_add(grid, SPI_STYLE_FAINT, "no strikes");
        spi_grid_end_row(grid);
        return;
    }
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", strike->region);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%.3f", strike->start);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%.3f", strike->peak);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%.3f", strike->end);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%.2f", strike->strength);
}
