#include "server/rpc/report.h"

const char *spi_rpc_drop_name(spi_rpc_drop drop) {
    static const char *const names[SPI_RPC_DROP_COUNT] = {
        [SPI_RPC_DROP_GREETING] = "greeting", [SPI_RPC_DROP_TLS] = "tls",
        [SPI_RPC_DROP_PROTOCOL] = "protocol", [SPI_RPC_DROP_SILENT] = "silent",
        [SPI_RPC_DROP_STALLED] = "stalled",   [SPI_RPC_DROP_NOT_READING] = "not_reading",
        [SPI_RPC_DROP_BUFFERS] = "buffers",
    };
    return names[drop];
}
