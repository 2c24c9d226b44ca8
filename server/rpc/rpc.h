/* A gRPC server on one libuv loop. It moves messages as bytes, and knows nothing of their meaning.
 *
 * Everything runs on the loop's thread. No function here calls a callback before it returns, so
 * any call can be written to or finished from anywhere: from another call's callback, or from a
 * timer. What is written leaves within a turn of the loop. The process must ignore SIGPIPE. */
#ifndef SPI_SERVER_RPC_RPC_H
#define SPI_SERVER_RPC_RPC_H

#include <uv.h>

#include "base/error.h"
#include "net/grpc/address.h"
#include "net/tls/context.h"
#include "server/rpc/call.h"
#include "server/rpc/options.h"

typedef struct spi_rpc_server spi_rpc_server;

/* Copies `options`, though not what they point to. Returns NULL when memory runs out. */
spi_rpc_server *spi_rpc_server_create(uv_loop_t *loop, const spi_rpc_options *options);

/* Room for any address that was bound, as text. */
typedef struct spi_rpc_bound {
    char text[SPI_ADDRESS_TEXT_SIZE];
    bool is_local; /* loopback or a unix socket: no other machine can reach it */
} spi_rpc_bound;

/* Listens on "HOST:PORT", "[V6]:PORT" or "unix:PATH"; may be called for several. A host's name is
 * resolved before this returns. `bound`, which may be NULL, gets the numeric address in the same
 * notation, with the port that the system chose for port 0.
 *
 * A socket file that nobody listens on is replaced; a live one, or any other file, is an error.
 * The file is removed when the server stops listening. */
bool spi_rpc_server_listen(spi_rpc_server *server, const char *address, spi_rpc_bound *bound,
                           spi_error *error);

/* Connections that are accepted from now on, at any address, speak TLS with this context, or none
 * for NULL. Open ones keep theirs. The server takes over the caller's reference. */
void spi_rpc_server_set_tls(spi_rpc_server *server, spi_tls_context *context);

spi_rpc_statistics spi_rpc_server_statistics(const spi_rpc_server *server);

/* Stops listening and tells clients to start no more calls. Open calls go on until they are
 * finished. `on_stopped` is called once, from the loop, when the last connection is gone; it may
 * close the server. Stopping again does nothing. */
void spi_rpc_server_stop(spi_rpc_server *server, void (*on_stopped)(void *user), void *user);

/* Ends every open call with UNAVAILABLE, sends what the sockets take at once, and closes them.
 * `server` must not be used again, and `on_stopped` is not called. The work is done by the loop,
 * which must run until it is idle: the calls' `on_closed` come from there, so services and the
 * allocator must live until then. Does nothing for NULL. */
void spi_rpc_server_close(spi_rpc_server *server);

#endif
