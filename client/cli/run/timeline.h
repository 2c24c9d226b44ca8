/* A run as rows of hit windows, feet and stages in a terminal. */
#ifndef SPI_CLI_TIMELINE_H
#define SPI_CLI_TIMELINE_H

#include "client/cli/run/run.h"
#include "client/cli/shell/terminal.h"

enum {
    SPI_RANKED_STROKES = 5 /* the strongest, whose peaks are shown as their ranks */
};

/* The whole run, in as many blocks of the terminal's width as it needs, and a legend. */
void spi_print_timeline(spi_terminal *terminal, const spi_run *run);

/* The last seconds of a growing run. Returns how many lines to erase before drawing it
 * again: 0, with nothing drawn, if the terminal cannot hold them. */
int spi_print_live_timeline(spi_terminal *terminal, const spi_run *run);

#endif
