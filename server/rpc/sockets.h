/* The accepted sockets of a server. Each carries the bytes of one connection.
 *
 * A socket is written straight after it is read, so all the replies to one read leave in one
 * write. What else it is given waits until the sockets are served, once in a turn of the loop.
 * Each gets one read in a turn, and reads and writes are bounded, so a busy one cannot starve the
 * rest. */
#ifndef SPI_SERVER_RPC_SOCKETS_H
#define SPI_SERVER_RPC_SOCKETS_H

#include <sys/queue.h>

#include "net/tls/context.h"
#include "server/rpc/connection.h"
#include "server/rpc/memory_pool.h"
#include "server/rpc/socket_handle.h"

typedef struct spi_rpc_sockets {
    uv_loop_t *loop;
    spi_rpc_options options; /* with the defaults filled in */
    spi_rpc_waker waker;     /* asks for spi_rpc_sockets_serve */
    spi_tls_context *tls;    /* for the sockets to come; NULL for none */
    spi_rpc_memory_pool pool;
    spi_rpc_statistics statistics; /* only those that count up */

    LIST_HEAD(, spi_rpc_socket) all; /* the newest first */
    STAILQ_HEAD(, spi_rpc_socket) woken;
    size_t count;
    size_t places; /* the limit, or how many there were when descriptors ran short */

    /* Shared, so that an idle socket has no buffer. */
    spi_buffer output;
    spi_buffer scratch;
    char input[64 << 10];
} spi_rpc_sockets;

/* `sockets` must be zeroed. */
void spi_rpc_sockets_init(spi_rpc_sockets *sockets, uv_loop_t *loop, const spi_rpc_options *options,
                          spi_rpc_waker waker);

spi_rpc_reporter spi_rpc_sockets_reporter(spi_rpc_sockets *sockets, const char *peer);

/* Returns false, and leaves the client waiting, at the limit with no guest to displace, or when
 * memory runs out. */
bool spi_rpc_sockets_accept(spi_rpc_sockets *sockets, uv_stream_t *listener);

/* For a client that was left waiting, and has been turned away. */
void spi_rpc_sockets_report_refusal(spi_rpc_sockets *sockets, const char *peer);

/* Advances, writes and closes the sockets that need it. Returns whether some need another turn.
 * Not for use in a method's callback. */
bool spi_rpc_sockets_serve(spi_rpc_sockets *sockets);

/* Stops every connection gracefully. Not for use in a method's callback. */
void spi_rpc_sockets_stop(spi_rpc_sockets *sockets);

/* Aborts every connection, writes what can be written at once, and closes all. `sockets` may then
 * be freed; the loop frees the rest. Not for use in a method's callback. */
void spi_rpc_sockets_close(spi_rpc_sockets *sockets);

#endif
