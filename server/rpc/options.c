#include "server/rpc/options.h"

static size_t or_default(size_t value, size_t fallback) {
    return value ? value : fallback;
}

spi_rpc_options spi_rpc_options_with_defaults(const spi_rpc_options *options) {
    spi_rpc_options full = *options;
    full.max_message_size = or_default(full.max_message_size, SPI_RPC_DEFAULT_MAX_MESSAGE_SIZE);
    full.max_unsent_size = or_default(full.max_unsent_size, SPI_RPC_DEFAULT_MAX_UNSENT_SIZE);
    full.max_connections = or_default(full.max_connections, SPI_RPC_DEFAULT_MAX_CONNECTIONS);
    return full;
}
