/* A trial's outcome, for people and for scripts. `search` is NULL unless the trial is the one that
 * a search for capacity ended with. */
#ifndef SPI_CLI_LOAD_REPORT_H
#define SPI_CLI_LOAD_REPORT_H

#include "client/cli/load/outcome.h"
#include "client/cli/shell/terminal.h"

/* One line each: on a trial that is running, and on a search's trial that has ended. */
void spi_print_load_progress(spi_terminal *terminal, const spi_outcome *outcome);
void spi_print_load_verdict(spi_terminal *terminal, const spi_outcome *outcome);

void spi_print_load_report(spi_terminal *terminal, const spi_outcome *outcome,
                           const spi_search *search);

/* One object on one line. Fails when memory runs out. */
bool spi_print_load_json(spi_terminal *terminal, const spi_outcome *outcome,
                         const spi_search *search, spi_error *error);

#endif
