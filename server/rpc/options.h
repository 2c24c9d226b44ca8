/* What a server serves, and within which limits. */
#ifndef SPI_SERVER_RPC_OPTIONS_H
#define SPI_SERVER_RPC_OPTIONS_H

#include <stddef.h>

#include "base/memory.h"
#include "server/rpc/call.h"

enum {
    SPI_RPC_DEFAULT_MAX_MESSAGE_SIZE = 4 << 20,
    SPI_RPC_DEFAULT_MAX_UNSENT_SIZE = 4 << 20,
    SPI_RPC_DEFAULT_MAX_CONNECTIONS = 4096,
};

/* Zero is the default of each limit. */
typedef struct spi_rpc_options {
    const spi_rpc_service *services; /* must outlive the server */
    size_t service_count;

    /* Bytes in one request message. A larger one ends its call with RESOURCE_EXHAUSTED. */
    size_t max_message_size;

    /* A call with more bytes of unsent replies than this gets no message until the client reads. */
    size_t max_unsent_size;

    /* Further connections are closed as they arrive. */
    size_t max_connections;

    const spi_allocator *allocator; /* must outlive the server */
} spi_rpc_options;

spi_rpc_options spi_rpc_options_with_defaults(const spi_rpc_options *options);

#endif
