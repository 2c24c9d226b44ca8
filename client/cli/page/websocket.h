/* As much of a WebSocket (RFC 6455) as it takes to send text to the page. A browser's tabs share
 * six HTTP connections to a host, but their WebSockets do not count. Private to this folder. */
#ifndef SPI_CLI_PAGE_WEBSOCKET_H
#define SPI_CLI_PAGE_WEBSOCKET_H

#include <stdatomic.h>
#include <stdbool.h>

#include "client/cli/page/response.h"

/* Answers a handshake, or refuses one that comes from another site. The library then calls `serve`
 * on the connection's own thread. */
spi_page_response spi_websocket_accept(struct MHD_Connection *connection, MHD_UpgradeHandler serve,
                                       void *user);

/* What `serve` makes of its arguments. */
typedef struct spi_websocket {
    int descriptor;
    struct MHD_UpgradeResponseHandle *handle;
    const atomic_bool *stopping; /* once true, the socket counts as closed */
} spi_websocket;

/* The page sends nothing, so whatever comes from it is taken for its farewell. */
bool spi_websocket_is_open(const spi_websocket *self);

/* Blocks until the browser has room for it. False if the socket has closed. */
bool spi_websocket_send(const spi_websocket *self, const char *text, size_t size);

void spi_websocket_close(const spi_websocket *self);

#endif
