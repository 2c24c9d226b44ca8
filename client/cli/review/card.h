/* One clip's section of the sheet: its verdict, its timeline, and its figures. */
#ifndef SPI_CLI_CARD_H
#define SPI_CLI_CARD_H

#include <stdio.h>

#include "client/cli/review/actor.h"
#include "client/cli/review/marks.h"

void spi_card_write(FILE *page, const spi_marks *marks, const spi_actor *actor);

#endif
