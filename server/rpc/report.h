/* What a server tells its operator: counts for metrics, and entries for the log. */
#ifndef SPI_SERVER_RPC_REPORT_H
#define SPI_SERVER_RPC_REPORT_H

#include <stddef.h>
#include <stdint.h>

#include "net/grpc/status.h"

/* Why the server ended a connection of its own accord. Where a client stalls or does not read in
 * one call, only that call is dropped. */
typedef enum spi_rpc_drop {
    SPI_RPC_DROP_GREETING,    /* it did not begin HTTP/2, after any handshake, in time */
    SPI_RPC_DROP_TLS,         /* the handshake failed, or a record was bad */
    SPI_RPC_DROP_PROTOCOL,    /* it broke the rules of HTTP/2 */
    SPI_RPC_DROP_SILENT,      /* it sent nothing, not even the answer to a ping */
    SPI_RPC_DROP_STALLED,     /* it began a request or a message, and did not end it */
    SPI_RPC_DROP_NOT_READING, /* it left its replies unread */
    SPI_RPC_DROP_BUFFERS,     /* it held the most when all buffers together were at their limit */
    SPI_RPC_DROP_DISPLACED,   /* it was a guest, and a newcomer needed its place */
} spi_rpc_drop;

enum {
    SPI_RPC_DROP_COUNT = SPI_RPC_DROP_DISPLACED + 1,
    SPI_RPC_CODE_COUNT = SPI_GRPC_UNAUTHENTICATED + 1,
};

/* Such as "not_reading". */
const char *spi_rpc_drop_name(spi_rpc_drop drop);

typedef struct spi_rpc_statistics {
    size_t connections;  /* open now */
    size_t buffer_bytes; /* held now, of `max_buffer_size` */

    /* Since the server was created. */
    uint64_t accepted;
    uint64_t refused; /* for want of a place, of memory or of a file descriptor */
    uint64_t dropped[SPI_RPC_DROP_COUNT];
    uint64_t calls_ended[SPI_RPC_CODE_COUNT]; /* by the server itself, not by a method or client */
} spi_rpc_statistics;

/* The texts are gone when the callback returns. They hold nothing that a client chose. */
typedef struct spi_rpc_log_entry {
    const char *event;  /* "connection_refused", "connection_dropped" or "call_dropped" */
    const char *reason; /* a drop's name, or "connections", "memory" or "descriptors" */
    const char *peer;   /* the client's address; empty if it is not known */
    const char *detail; /* a sentence, which names the limit if there is one */
} spi_rpc_log_entry;

/* How one connection adds to the statistics and the log. A zeroed one reports nothing. What it
 * points to must outlive it. */
typedef struct spi_rpc_reporter {
    spi_rpc_statistics *statistics;
    const struct spi_rpc_options *options; /* for `on_log` */
    const char *peer;
} spi_rpc_reporter;

void spi_rpc_report_refusal(const spi_rpc_reporter *reporter, const char *reason,
                            const char *detail);
void spi_rpc_report_drop(const spi_rpc_reporter *reporter, const char *event, spi_rpc_drop drop,
                         const char *detail);
void spi_rpc_report_ending(const spi_rpc_reporter *reporter, spi_grpc_code code);

#endif
