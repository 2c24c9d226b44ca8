/* A sixphased of our own, on a unix socket in a private temporary folder.
 *
 * A keeper process stands between us and the server. It waits for its pipe from us to close, which
 * happens however we end, and then stops the server and removes the folder. */
#ifndef SPI_CLI_PRIVATE_SERVER_H
#define SPI_CLI_PRIVATE_SERVER_H

#include <stdbool.h>

#include "base/error.h"

/* A zeroed one is not running. */
typedef struct spi_private_server {
    char address[128];
    int keeper;   /* its process id */
    int lifeline; /* our end of the keeper's pipe */
    int log;      /* the server's stderr */
} spi_private_server;

/* Runs the sixphased beside our own executable, or else the one on PATH, and waits until it
 * listens. Call it before opening any socket, which the keeper would hold open. On Windows it
 * fails, and asks for an address. */
bool spi_private_server_start(spi_private_server *server, spi_error *error);

/* Returns once the server and its folder are gone. Does nothing if it is not running. */
void spi_private_server_stop(spi_private_server *server);

#endif
