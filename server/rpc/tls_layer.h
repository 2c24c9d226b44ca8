/* What lies between a socket and its connection: TLS, or nothing. Bytes in, bytes out. */
#ifndef SPI_SERVER_RPC_TLS_LAYER_H
#define SPI_SERVER_RPC_TLS_LAYER_H

#include "net/tls/tls.h"
#include "server/rpc/connection.h"

/* A zeroed layer is plain. */
typedef struct spi_rpc_tls_layer {
    spi_tls *tls;
    spi_buffer answers; /* TLS's own: the handshake, and alerts */
} spi_rpc_tls_layer;

/* `context` is NULL for a plain layer. Returns false when memory runs out. */
bool spi_rpc_tls_layer_open(spi_rpc_tls_layer *layer, spi_tls_context *context,
                            const spi_allocator *allocator);

/* Gives the connection what the bytes hold, and may overwrite them. Returns false, with the cause,
 * when they break TLS. */
bool spi_rpc_tls_layer_receive(spi_rpc_tls_layer *layer, spi_rpc_connection *connection,
                               uint8_t *bytes, size_t size, uint64_t now, spi_error *error);

/* Appends what there is to send to `output`, up to about `enough` bytes, and TLS's goodbye once the
 * connection is over. `scratch` is overwritten. Returns false when memory runs out. */
bool spi_rpc_tls_layer_send(spi_rpc_tls_layer *layer, spi_rpc_connection *connection,
                            spi_output *output, size_t enough, spi_buffer *scratch);

bool spi_rpc_tls_layer_is_shaking_hands(const spi_rpc_tls_layer *layer);

/* Whether it takes nothing more. It may still have an alert to send. */
bool spi_rpc_tls_layer_is_over(const spi_rpc_tls_layer *layer);

/* It is then plain. */
void spi_rpc_tls_layer_free(spi_rpc_tls_layer *layer);

#endif
