/* /livez, /readyz and /metrics over HTTP, on the server's own loop: an answer proves that the loop
 * turns. */
#ifndef SPI_SERVER_OPS_HTTP_H
#define SPI_SERVER_OPS_HTTP_H

#include <uv.h>

#include "base/error.h"
#include "server/ops/exposition.h"

enum {
    /* With one more, the oldest is closed, so that lingering clients cannot keep a probe out. */
    SPI_HTTP_MAX_CONNECTIONS = 32,
    SPI_HTTP_IDLE_SECONDS = 10,
};

/* Start with all zeroed but the first three. It must stay where it is until it has been closed and
 * the loop has run until idle. */
typedef struct spi_http {
    bool (*is_ready)(void *user);
    void (*expose)(void *user, spi_exposition *out);
    void *user;

    struct MHD_Daemon *daemon; /* NULL unless it is open */
    uv_poll_t poll;
    uv_timer_t timer;
    int sockets[SPI_HTTP_MAX_CONNECTIONS]; /* the oldest first */
    size_t socket_count;
    bool lost_connection; /* in the last run */
} spi_http;

/* Listens on `socket`, which is bound, and which it takes over also if it fails. */
bool spi_http_open(spi_http *http, uv_loop_t *loop, int socket, spi_error *error);

/* Does nothing unless it is open. */
void spi_http_close(spi_http *http);

#endif
