/* The lines of an update printer: a time, a subject, and what happened to it. */
#ifndef SPI_CLI_EVENT_LINES_H
#define SPI_CLI_EVENT_LINES_H

#include "client/cli/tools/update_printer.h"

/* One line, at the time of the last pose. Both texts may be a user's. */
void spi_tell(const spi_update_printer *printer, spi_style style, const char *subject,
              const char *text);

/* A line for each hit window, stage, cycle end, forecast, footfall and lesson. */
void spi_tell_events(const spi_update_printer *printer, const Sixphase__V1__TickReply *reply);

#endif
