/* The protocol of one connection: bytes in, bytes out. It has no socket and reads no clock.
 *
 * Its owner gives it what arrives. After that, after a `wake`, and at its deadline, the owner
 * advances it and takes its output. Times are nanoseconds on any steady clock. None of these
 * functions may be called from a method's callback. */
#ifndef SPI_SERVER_RPC_CONNECTION_H
#define SPI_SERVER_RPC_CONNECTION_H

#include "net/grpc/output.h"
#include "server/rpc/options.h"

#define SPI_RPC_NEVER UINT64_MAX
#define SPI_RPC_MILLISECOND UINT64_C(1000000)
#define SPI_RPC_SECOND (1000 * SPI_RPC_MILLISECOND)

typedef struct spi_rpc_connection spi_rpc_connection;

/* Says that a connection has something to do. It must only take note, and do the work later. */
typedef struct spi_rpc_waker {
    void (*wake)(void *user); /* may be NULL */
    void *user;
} spi_rpc_waker;

/* Returns NULL when memory runs out. A new connection already has output. */
spi_rpc_connection *spi_rpc_connection_open(const spi_rpc_options *options, spi_rpc_waker waker,
                                            uint64_t now);

void spi_rpc_connection_report_to(spi_rpc_connection *connection, spi_rpc_reporter reporter);

/* Takes note that it must go at the limit on buffers; it is dropped when next advanced. This
 * alone may be called from anywhere. */
void spi_rpc_connection_evict(spi_rpc_connection *connection);

/* Whether none of its open calls has been vouched for. */
bool spi_rpc_connection_is_guest(const spi_rpc_connection *connection);

/* Takes all the bytes, which may be cut anywhere, and calls the methods. It may overwrite them. */
void spi_rpc_connection_receive(spi_rpc_connection *connection, uint8_t *bytes, size_t size,
                                uint64_t now);

/* Applies deadlines, resumes calls that were held back, and closes those that have ended. Its
 * work is bounded, so its deadline may be now again afterwards. */
void spi_rpc_connection_advance(spi_rpc_connection *connection, uint64_t now);

/* Appends frames to `output` until there are no more or it holds `enough` bytes. What it
 * borrows lasts only until a connection or a call is next used. */
void spi_rpc_connection_gather(spi_rpc_connection *connection, spi_output *output, size_t enough);

/* The same, with every byte copied. */
void spi_rpc_connection_send(spi_rpc_connection *connection, spi_buffer *output, size_t enough);

/* When it must be advanced at the latest: 0 for now, or SPI_RPC_NEVER. */
uint64_t spi_rpc_connection_deadline(const spi_rpc_connection *connection);

/* Tells the client to start no more calls. The connection is over once the open ones are. */
void spi_rpc_connection_stop(spi_rpc_connection *connection, uint64_t now);

/* Ends every open call with UNAVAILABLE, and accepts no more. */
void spi_rpc_connection_abort(spi_rpc_connection *connection);

/* Whether it will take nothing more, and send nothing after the output that it has now. */
bool spi_rpc_connection_is_over(const spi_rpc_connection *connection);

/* Closes the calls that are left. Does nothing for NULL. */
void spi_rpc_connection_free(spi_rpc_connection *connection);

#endif
