/* How fast each region of a performance really moves, from the poses that an actor sends.
 *
 * Nothing is smoothed, so this is what the server had to work with, and not what it made of it. */
#ifndef SPI_CLI_SPEEDOMETER_H
#define SPI_CLI_SPEEDOMETER_H

#include "client/cli/play/schedule.h"

/* Adds each region's mean speed between two moments of one play to the run. Fails when memory runs
 * out. */
bool spi_speedometer_read(const spi_clip_setup *setup, spi_moment from, spi_moment to,
                          spi_run *run);

#endif
