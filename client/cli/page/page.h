/* The HTTP server behind `sixphase inspect`, on 127.0.0.1.
 *
 * Each browser connection has a thread, and each question its own connection to the server. So a
 * server that has come back is found by the next question. The threads share only this struct. */
#ifndef SPI_CLI_PAGE_H
#define SPI_CLI_PAGE_H

#include <stdatomic.h>

#include "client/cli/tools/remote.h"

typedef struct spi_page {
    struct MHD_Daemon *daemon;
    const spi_remote *remote;
    uint16_t port;
    atomic_bool stopping;
} spi_page;

/* Port 0 takes any that is free. Until the page stops, it borrows `remote` and may not move. */
bool spi_page_start(spi_page *page, const spi_remote *remote, uint16_t port, spi_error *error);

/* Closes every connection, and waits for their threads. */
void spi_page_stop(spi_page *page);

#endif
