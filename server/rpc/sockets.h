/* The accepted sockets of a server. Each carries the bytes of one connection.
 *
 * A socket is read whenever it has bytes, but written and closed only when the sockets are served,
 * once in a turn of the loop. So all that a turn gives a client leaves in one write. */
#ifndef SPI_SERVER_RPC_SOCKETS_H
#define SPI_SERVER_RPC_SOCKETS_H

#include <sys/queue.h>

#include "server/rpc/connection.h"
#include "server/rpc/stream.h"

typedef struct spi_rpc_sockets {
    uv_loop_t *loop;
    spi_rpc_options options; /* with the defaults filled in */
    spi_rpc_waker waker;     /* asks for spi_rpc_sockets_serve */

    LIST_HEAD(, spi_rpc_socket) all;
    STAILQ_HEAD(, spi_rpc_socket) woken;
    size_t count;

    /* Shared, so that an idle socket has no buffer. */
    spi_buffer output;
    char input[256 << 10];
} spi_rpc_sockets;

void spi_rpc_sockets_init(spi_rpc_sockets *sockets, uv_loop_t *loop, const spi_rpc_options *options,
                          spi_rpc_waker waker);

/* Returns false, and leaves the client waiting, at the limit or when memory runs out. */
bool spi_rpc_sockets_accept(spi_rpc_sockets *sockets, uv_stream_t *listener);

/* Advances, writes and closes the sockets that need it. Not for use in a method's callback. */
void spi_rpc_sockets_serve(spi_rpc_sockets *sockets);

/* Stops every connection gracefully. Not for use in a method's callback. */
void spi_rpc_sockets_stop(spi_rpc_sockets *sockets);

/* Aborts every connection, writes what can be written at once, and closes all. `sockets` may then
 * be freed; the loop frees the rest. Not for use in a method's callback. */
void spi_rpc_sockets_close(spi_rpc_sockets *sockets);

#endif
