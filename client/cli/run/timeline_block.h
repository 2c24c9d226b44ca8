/* A stretch of a timeline that fits the terminal's width, and what all its rows share. */
#ifndef SPI_CLI_TIMELINE_BLOCK_H
#define SPI_CLI_TIMELINE_BLOCK_H

#include "client/cli/run/timeline.h"

typedef struct spi_time_scale {
    double step;     /* seconds a column */
    long tick_every; /* columns from one time on the axis to the next */
} spi_time_scale;

/* Columns count from time 0, so that the axis has round numbers. */
typedef struct spi_timeline_block {
    spi_terminal *terminal;
    const spi_run *run;
    int label_width;
    spi_time_scale scale;
    long first;
    long end;
    spi_run_stroke ranked[SPI_RANKED_STROKES];
    size_t ranked_count;
} spi_timeline_block;

/* When a column begins. */
double spi_block_time(const spi_timeline_block *block, long column);

/* Agrees with spi_block_time exactly, so that rounding puts no mark outside the columns. */
long spi_block_column(const spi_timeline_block *block, double time);

/* The columns that a line has beside its label. */
long spi_block_room(const spi_timeline_block *block);

void spi_block_print_label(const spi_timeline_block *block, spi_style style, const char *label);

/* Prints ASCII `text` at `column`, after a mark one column wide or "", if the line has room. */
void spi_block_print_at(const spi_timeline_block *block, long *cursor, long column, spi_style style,
                        const char *mark, const char *text);

#endif
