/* One accepted socket. Only the set of sockets uses this. */
#ifndef SPI_SERVER_RPC_SOCKET_H
#define SPI_SERVER_RPC_SOCKET_H

#include "server/rpc/sockets.h"
#include "server/rpc/tls_layer.h"

typedef struct spi_rpc_socket {
    spi_rpc_handle stream;
    uv_timer_t timer;
    uint64_t timer_due;
    uint64_t accepted_at;
    spi_rpc_sockets *sockets; /* NULL once closed */
    LIST_ENTRY(spi_rpc_socket) in_all;
    STAILQ_ENTRY(spi_rpc_socket) in_woken;
    bool woken;
    bool paused; /* it has had its share of this turn's reading */

    char peer[SPI_RPC_PEER_SIZE];
    spi_rpc_account account; /* of everything below */
    spi_rpc_tls_layer tls_layer;
    spi_rpc_connection *connection; /* NULL once it is over */
    uint64_t close_at;              /* 0 for now */

    spi_buffer unwritten; /* what the system did not take at once; nothing is added meanwhile */
    uv_write_t write;
    uv_shutdown_t shutdown;
} spi_rpc_socket;

/* Accepts the listener's client into `socket`, which joins `sockets` and from then on frees itself.
 * It has no connection yet. Returns false if there was no client after all. */
bool spi_rpc_socket_accept(spi_rpc_socket *socket, spi_rpc_sockets *sockets, uv_stream_t *listener);

/* Returns false when memory runs out. */
bool spi_rpc_socket_start(spi_rpc_socket *socket);

/* Advances, writes and perhaps closes a socket that counts as woken, but is not in their queue. */
void spi_rpc_socket_serve(spi_rpc_socket *socket, uint64_t now);

/* Whether it has no open call that was vouched for. */
bool spi_rpc_socket_is_guest(const spi_rpc_socket *socket);

/* Closes it at once. Not for use while sockets are read or served. */
void spi_rpc_socket_close(spi_rpc_socket *socket);

/* Also wakes it. */
void spi_rpc_socket_close_by(spi_rpc_socket *socket, uint64_t time);

#endif
