/* What a replay found. `failure` is why it could not go on, or NULL. */
#ifndef SPI_CLI_REPLAY_REPORT_H
#define SPI_CLI_REPLAY_REPORT_H

#include "client/cli/replay/replay.h"
#include "client/cli/shell/terminal.h"

void spi_print_replay(spi_terminal *terminal, const spi_replay *replay, const spi_error *failure);

/* One object on one line. */
void spi_print_replay_json(spi_terminal *terminal, const spi_replay *replay,
                           const spi_error *failure);

#endif
