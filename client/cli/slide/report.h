/* A race as a small table, with what it assumed. */
#ifndef SPI_CLI_SLIDE_REPORT_H
#define SPI_CLI_SLIDE_REPORT_H

#include "client/cli/shell/terminal.h"
#include "client/cli/slide/race.h"

void spi_print_race(spi_terminal *terminal, const spi_race *race,
                    const spi_race_result results[SPI_RUNNER_COUNT]);

#endif
