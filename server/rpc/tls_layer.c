#include "server/rpc/tls_layer.h"

bool spi_rpc_tls_layer_open(spi_rpc_tls_layer *layer, spi_tls_context *context,
                            const spi_allocator *allocator) {
    *layer = (spi_rpc_tls_layer){
        .tls = context ? spi_tls_accept(context, allocator) : NULL,
        .answers = {.allocator = allocator},
    };
    return layer->tls || !context;
}

/* Records are handed over several at a time, so that a message need not be put together again. */
static bool receive_records(spi_rpc_tls_layer *layer, spi_rpc_connection *connection,
                            const uint8_t *bytes, size_t size, uint64_t now, spi_error *error) {
    uint8_t plain[4 * SPI_TLS_RECORD_SIZE];
    size_t held = 0;
    ssize_t count = 0;
    do {
        count = spi_tls_decrypt(layer->tls, &bytes, &size, plain + held, SPI_TLS_RECORD_SIZE,
                                &layer->answers, error);
        held += count > 0 ? (size_t)count : 0;
        if (held > 0 && (count <= 0 || held + SPI_TLS_RECORD_SIZE > sizeof plain)) {
            spi_rpc_connection_receive(connection, plain, held, now);
            held = 0;
        }
    } while (count > 0);
    return count == 0 || spi_tls_get_state(layer->tls) == SPI_TLS_CLOSED;
}

bool spi_rpc_tls_layer_receive(spi_rpc_tls_layer *layer, spi_rpc_connection *connection,
                               uint8_t *bytes, size_t size, uint64_t now, spi_error *error) {
    if (!layer->tls) {
        spi_rpc_connection_receive(connection, bytes, size, now);
        return true;
    }
    return spi_rpc_tls_layer_is_over(layer) ||
           receive_records(layer, connection, bytes, size, now, error);
}

static bool send_records(spi_rpc_tls_layer *layer, spi_rpc_connection *connection,
                         spi_buffer *output, size_t enough, spi_buffer *scratch) {
    bool sent = spi_buffer_append(output, layer->answers.bytes, layer->answers.size);
    spi_buffer_free(&layer->answers);
    if (sent && spi_tls_get_state(layer->tls) == SPI_TLS_OPEN) {
        spi_buffer_clear(scratch);
        spi_rpc_connection_send(connection, scratch, enough);
        sent = spi_tls_encrypt(layer->tls, scratch->bytes, scratch->size, output, NULL);
    }
    if (sent && (spi_rpc_tls_layer_is_over(layer) || spi_rpc_connection_is_over(connection))) {
        spi_tls_shut_down(layer->tls, output);
    }
    return sent;
}

bool spi_rpc_tls_layer_send(spi_rpc_tls_layer *layer, spi_rpc_connection *connection,
                            spi_output *output, size_t enough, spi_buffer *scratch) {
    if (layer->tls) {
        return send_records(layer, connection, output->copied, enough, scratch);
    }
    spi_rpc_connection_gather(connection, output, enough);
    return true;
}

bool spi_rpc_tls_layer_is_shaking_hands(const spi_rpc_tls_layer *layer) {
    return layer->tls && spi_tls_get_state(layer->tls) == SPI_TLS_SHAKING_HANDS;
}

bool spi_rpc_tls_layer_is_over(const spi_rpc_tls_layer *layer) {
    return layer->tls && spi_tls_get_state(layer->tls) > SPI_TLS_OPEN;
}

void spi_rpc_tls_layer_free(spi_rpc_tls_layer *layer) {
    spi_tls_free(layer->tls);
    layer->tls = NULL;
    spi_buffer_free(&layer->answers);
}
