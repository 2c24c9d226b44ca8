/* A clip from end to end: its speed, its windows, and when each foot is down. It is SVG within a
 * page that has sheet.css, and takes the page's width. */
#ifndef SPI_CLI_REVIEW_TIMELINE_H
#define SPI_CLI_REVIEW_TIMELINE_H

#include <stdio.h>

#include "client/cli/review/marks.h"
#include "client/cli/review/speeds.h"

void spi_review_timeline_draw(FILE *page, const spi_marks *marks, const spi_actor *actor,
                              const spi_speeds *speeds);

#endif
