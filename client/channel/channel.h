/* A polled gRPC client: one connection, and any number of calls on it.
 *
 * It has no thread, raises no signal and keeps no deadline. Bytes move only in spi_channel_pump,
 * which never blocks. A channel does not reconnect: once it has failed, its calls have ended and
 * its owner opens another.
 *
 * Every kind of call is the same here: start it, send its messages, close its sending side, and
 * receive until spi_call_get_status gives its end. */
#ifndef SPI_CLIENT_CHANNEL_CHANNEL_H
#define SPI_CLIENT_CHANNEL_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"
#include "client/channel/dialer.h"
#include "client/channel/system.h"
#include "net/grpc/status.h"

enum {
    SPI_CHANNEL_MAX_REPLY = 16 << 20
};

typedef struct spi_channel spi_channel;
typedef struct spi_call spi_call;

typedef struct spi_channel_options {
    const char *address;            /* "HOST:PORT" or "unix:PATH"; NULL for the default */
    const spi_allocator *allocator; /* for all memory, nghttp2's too; must outlive the channel */
    spi_dialer *dialer;             /* must outlive the channel; NULL for no TLS and no token */

    /* Which of a name's IP addresses is tried first, modulo their number. Count it up from one
     * connection to the next, so that a bad one is not always in the way. */
    unsigned rotation;

    /* Used in place of a socket to the address, under TLS if the dialer has that.
     * A channel that opens takes it over. */
    const struct spi_transport *transport;
} spi_channel_options;

/* Starts to connect; calls can be started at once. A host's name is looked up as the channel is
 * pumped. Nothing waits for the network, but a lookup reads the system's few files about names.
 * Returns NULL only when memory runs out. Any other failure, such as a malformed address, gives a
 * channel that has failed. */
spi_channel *spi_channel_open(const spi_channel_options *options);

/* Closes the connection, and frees the channel and every call still on it. What is unsent is
 * dropped. Does nothing for NULL. */
void spi_channel_close(spi_channel *channel);

/* Connects, writes and reads as far as that goes without waiting. */
void spi_channel_pump(spi_channel *channel);

/* Whether the server has greeted us, and the channel has not failed since. */
bool spi_channel_is_connected(const spi_channel *channel);

/* Why the channel has failed, in a sentence that names the address, or NULL while it works. */
const char *spi_channel_failure(const spi_channel *channel);

/* For the owner, who has the clock, to call when connecting takes too long. Gives up on the IP
 * address that has not accepted the connection and tries the name's next, keeping the calls. If
 * there is no next, or it is the lookup or the greeting that is late, the channel fails with a
 * sentence that says so. Does nothing once the channel is connected or has failed. */
void spi_channel_give_up_waiting(spi_channel *channel);

/* For tools and tests, never for a game's thread. Sleeps until there is I/O to do, a signal comes
 * or the time is up (never, if negative), and then pumps. Returns false if the time ran out or the
 * channel had failed before. It does not look at what has been received already, so drain that
 * first. */
bool spi_channel_wait(spi_channel *channel, int timeout_ms);

/* What to poll for, to wait on many channels at once. Ask again after anything is done to the
 * channel or its calls. The descriptor is SPI_NO_FD once the channel has failed. */
struct pollfd spi_channel_pollfd(const spi_channel *channel);

/* ---- Calls ----------------------------------------------------------------------------------- */

typedef struct spi_metadata {
    const char *name;  /* in lower case */
    const char *value; /* no control character, and no space at either end */
} spi_metadata;

enum {
    SPI_CALL_MAX_METADATA = 8
};

typedef struct spi_call_status {
    spi_grpc_code code;
    /* The server's own words, decoded and made printable, which may be none; or else our sentence,
     * which names the address and the cause. */
    spi_error error;
    bool from_server; /* the server sent this status */
} spi_call_status;

/* Starts a call of a method such as "/grpc.health.v1.Health/Check". The arguments are copied.
 * Returns NULL only when memory runs out. A call on a failed channel, or with metadata that HTTP/2
 * cannot carry, has ended at once. */
spi_call *spi_call_start(spi_channel *channel, const char *method, const spi_metadata *metadata,
                         size_t metadata_count);

/* Cancels the call if it has not ended, and frees it. Does nothing for NULL. */
void spi_call_free(spi_call *call);

/* Room to write a message of up to `capacity` bytes in place, or NULL when memory runs out. Commit
 * it before anything else is done to the channel or the call; or do not, and nothing is sent. */
uint8_t *spi_call_reserve(spi_call *call, size_t capacity);

/* Queues the first `size` bytes of that room as one message. An ended call drops it. */
void spi_call_commit(spi_call *call, size_t size);

/* Queues a copy of a message. Returns false, with nothing queued, when memory runs out. */
bool spi_call_send(spi_call *call, const void *bytes, size_t size);

/* Moves the first `size` bytes of `messages` into the queue: whole messages, each after its gRPC
 * prefix. If they are all that it holds and nothing else waits, the buffer and the queue trade
 * their memory and nothing is copied, so it must have the channel's allocator. Returns false, with
 * nothing moved, when memory runs out. */
bool spi_call_send_framed(spi_call *call, spi_buffer *messages, size_t size);

/* Says that no message follows those queued. */
void spi_call_close_send(spi_call *call);

/* The bytes of the call's messages that the socket has not yet taken, with their framing and
 * whatever is ahead of them in the connection; 0 once it has ended. The channel sets no bound on
 * them: the caller does. */
size_t spi_call_unsent(const spi_call *call);

/* Takes the next message that has come, or returns false. Its bytes last until the next pump or
 * wait, or until the call is freed. While 4 MiB lie untaken, the server is held back. */
bool spi_call_receive(spi_call *call, const uint8_t **bytes, size_t *size);

/* How the call ended, or NULL until it has ended and all its messages have been taken. It lasts
 * until the call is freed. */
const spi_call_status *spi_call_get_status(const spi_call *call);

#endif
