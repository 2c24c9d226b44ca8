/* What a server serves, and within which limits. */
#ifndef SPI_SERVER_RPC_OPTIONS_H
#define SPI_SERVER_RPC_OPTIONS_H

#include <stddef.h>

#include "base/memory.h"
#include "server/rpc/call.h"
#include "server/rpc/report.h"

enum {
    SPI_RPC_DEFAULT_MAX_MESSAGE_SIZE = 4 << 20,
    SPI_RPC_DEFAULT_MAX_UNSENT_SIZE = 4 << 20,
    SPI_RPC_DEFAULT_MAX_CONNECTIONS = 4096,
    SPI_RPC_DEFAULT_MAX_BUFFER_SIZE = 512 << 20,
    SPI_RPC_DEFAULT_SILENCE_SECONDS = 30,
    SPI_RPC_DEFAULT_STALL_SECONDS = 10,
    SPI_RPC_DEFAULT_UNREAD_SECONDS = 60,
};

/* Zero is the default of each limit. */
typedef struct spi_rpc_options {
    const spi_rpc_service *services; /* must outlive the server */
    size_t service_count;

    /* Bytes in one request message. A larger one ends its call with RESOURCE_EXHAUSTED. */
    size_t max_message_size;

    /* A call with more bytes of unsent replies than this gets no message until the client reads. */
    size_t max_unsent_size;

    /* A further connection takes a guest's place, or is closed as it arrives if there is none. */
    size_t max_connections;

    /* Bytes that all connections hold together. At the limit, the one that holds the most is
     * dropped, and its calls end with RESOURCE_EXHAUSTED. Guests go first if they hold much. */
    size_t max_buffer_size;

    /* A client that sends nothing for this long is dropped. It is pinged halfway, so one that is
     * merely quiet stays. */
    unsigned silence_seconds;

    /* The time that a client has for its greeting, for a request's headers, and for each message
     * from its first byte to its last. */
    unsigned stall_seconds;

    /* A call, or a whole connection, that has replies and reads none for this long is dropped. */
    unsigned unread_seconds;

    /* May be NULL. Clients can cause entries at any rate. It must not use the server. */
    void (*on_log)(void *user, const spi_rpc_log_entry *entry);
    void *log_user;

    const spi_allocator *allocator; /* must outlive the server */
} spi_rpc_options;

spi_rpc_options spi_rpc_options_with_defaults(const spi_rpc_options *options);

#endif
