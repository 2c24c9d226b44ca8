#include "server/rpc/options.h"

static size_t or_default(size_t value, size_t fallback) {
    return value ? value : fallback;
}

static unsigned seconds_or(unsigned seconds, unsigned fallback) {
    return seconds ? seconds : fallback;
}

spi_rpc_options spi_rpc_options_with_defaults(const spi_rpc_options *options) {
    spi_rpc_options full = *options;
    full.max_message_size = or_default(full.max_message_size, SPI_RPC_DEFAULT_MAX_MESSAGE_SIZE);
    full.max_unsent_size = or_default(full.max_unsent_size, SPI_RPC_DEFAULT_MAX_UNSENT_SIZE);
    full.max_connections = or_default(full.max_connections, SPI_RPC_DEFAULT_MAX_CONNECTIONS);
    full.max_buffer_size = or_default(full.max_buffer_size, SPI_RPC_DEFAULT_MAX_BUFFER_SIZE);
    full.silence_seconds = seconds_or(full.silence_seconds, SPI_RPC_DEFAULT_SILENCE_SECONDS);
    full.stall_seconds = seconds_or(full.stall_seconds, SPI_RPC_DEFAULT_STALL_SECONDS);
    full.unread_seconds = seconds_or(full.unread_seconds, SPI_RPC_DEFAULT_UNREAD_SECONDS);
    return full;
}
