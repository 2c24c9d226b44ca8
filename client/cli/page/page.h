/* The HTTP server behind `sixphase inspect`, on 127.0.0.1.
 *
 * Each browser connection has a thread, and each question its own connection to the server. They
 * share nothing that changes, and so a server that has come back is found by the next question. */
#ifndef SPI_CLI_PAGE_H
#define SPI_CLI_PAGE_H

#include "client/cli/tools/remote.h"

typedef struct spi_page {
    struct MHD_Daemon *daemon;
    uint16_t port;
} spi_page;

/* Port 0 takes any that is free. `remote` is borrowed until the page stops. */
bool spi_page_start(spi_page *page, const spi_remote *remote, uint16_t port, spi_error *error);

/* Closes every connection, and waits for their threads. */
void spi_page_stop(spi_page *page);

#endif
