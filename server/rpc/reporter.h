/* How one connection adds to the server's statistics and news. */
#ifndef SPI_SERVER_RPC_REPORTER_H
#define SPI_SERVER_RPC_REPORTER_H

#include "server/rpc/options.h"

/* A zeroed one reports nothing. What it points to must outlive it. */
typedef struct spi_rpc_reporter {
    spi_rpc_statistics *statistics;
    const spi_rpc_options *options; /* for `on_news` */
    const char *peer;
} spi_rpc_reporter;

void spi_rpc_report_refusal(const spi_rpc_reporter *reporter, const char *reason,
                            const char *detail);
void spi_rpc_report_drop(const spi_rpc_reporter *reporter, const char *event, spi_rpc_drop drop,
                         const char *detail);
void spi_rpc_report_ending(const spi_rpc_reporter *reporter, spi_grpc_code code);

#endif
