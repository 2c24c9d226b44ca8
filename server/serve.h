/* The life of the server process: one loop that joins the services, gRPC and the signals. */
#ifndef SPI_SERVER_SERVE_H
#define SPI_SERVER_SERVE_H

#include "server/settings.h"

/* Serves until a signal stops it, and logs to stderr. Returns false, after logging the cause, if it
 * cannot start. */
bool spi_serve(const spi_settings *settings);

#endif
