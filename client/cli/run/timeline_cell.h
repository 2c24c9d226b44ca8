/* One column of one region in a timeline: what happened in that time, as a character. */
#ifndef SPI_CLI_TIMELINE_CELL_H
#define SPI_CLI_TIMELINE_CELL_H

#include "client/cli/run/run.h"
#include "client/cli/shell/terminal.h"

typedef struct spi_cell {
    sp_stage stage; /* the most telling one in the cell; a peak tells most */
    bool held;      /* the stage began in an earlier cell */
    float strength; /* the highest */
} spi_cell;

/* From `start` until just before `end`. */
spi_cell spi_cell_of(const spi_run_region *region, double start, double end);

/* A peak that is weak beside the strength `top` is drawn lighter. */
void spi_print_cell(spi_terminal *terminal, spi_cell cell, float top);

/* A bar that is full at the strength `top`, and blank near 0. */
void spi_print_bar(spi_terminal *terminal, spi_cell cell, float top);

/* The height of that bar, from 0 to 8. */
int spi_bar_level(spi_cell cell, float top);

/* Names each stage's character, on as many lines as it takes. */
void spi_print_stage_legend(spi_terminal *terminal);

#endif
