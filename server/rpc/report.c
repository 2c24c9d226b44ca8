#include "server/rpc/report.h"

#include "server/rpc/options.h"

const char *spi_rpc_drop_name(spi_rpc_drop drop) {
    static const char *const names[SPI_RPC_DROP_COUNT] = {
        [SPI_RPC_DROP_GREETING] = "greeting", [SPI_RPC_DROP_TLS] = "tls",
        [SPI_RPC_DROP_PROTOCOL] = "protocol", [SPI_RPC_DROP_SILENT] = "silent",
        [SPI_RPC_DROP_STALLED] = "stalled",   [SPI_RPC_DROP_NOT_READING] = "not_reading",
        [SPI_RPC_DROP_BUFFERS] = "buffers",   [SPI_RPC_DROP_DISPLACED] = "displaced",
    };
    return names[drop];
}

static void tell(const spi_rpc_reporter *reporter, const char *event, const char *reason,
                 const char *detail) {
    const spi_rpc_options *options = reporter->options;
    if (options->on_log) {
        options->on_log(options->log_user,
                        &(spi_rpc_log_entry){event, reason, reporter->peer, detail});
    }
}

void spi_rpc_report_refusal(const spi_rpc_reporter *reporter, const char *reason,
                            const char *detail) {
    if (reporter->statistics) {
        reporter->statistics->refused++;
        tell(reporter, "connection_refused", reason, detail);
    }
}

void spi_rpc_report_drop(const spi_rpc_reporter *reporter, const char *event, spi_rpc_drop drop,
                         const char *detail) {
    if (reporter->statistics) {
        reporter->statistics->dropped[drop]++;
        tell(reporter, event, spi_rpc_drop_name(drop), detail);
    }
}

void spi_rpc_report_ending(const spi_rpc_reporter *reporter, spi_grpc_code code) {
    if (reporter->statistics) {
        reporter->statistics->calls_ended[code]++;
    }
}
