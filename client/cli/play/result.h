/* What `play` prints once a character has played: the timeline, and then the same in words. */
#ifndef SPI_CLI_PLAY_RESULT_H
#define SPI_CLI_PLAY_RESULT_H

#include "client/cli/play/character.h"
#include "client/cli/shell/terminal.h"

void spi_print_result(spi_terminal *terminal, const spi_character *character, const spi_run *run);

#endif
