/* A comparison as a small table, with what it assumed. */
#ifndef SPI_CLI_SLIDE_REPORT_H
#define SPI_CLI_SLIDE_REPORT_H

#include "client/cli/shell/terminal.h"
#include "client/cli/slide/rate_comparison.h"

void spi_print_comparison(spi_terminal *terminal, const spi_comparison *comparison,
                          const spi_comparison_result results[SPI_METHOD_COUNT]);

#endif
