#include "server/rpc/internal.h"

spi_rpc_call *spi_rpc_call_create(spi_rpc_connection *connection, int32_t stream_id) {
    const spi_allocator *allocator = connection->options.allocator;
    spi_rpc_call *call = spi_allocate(allocator, sizeof *call);
    if (!call) {
        return NULL;
    }
    spi_buffer empty = {.allocator = allocator};
    *call = (spi_rpc_call){
        .connection = connection,
        .next = connection->calls,
        .stream_id = stream_id,
        .deadline = SPI_RPC_NEVER,
        .stalled_at = SPI_RPC_NEVER,
        .unread_at = SPI_RPC_NEVER,
        .trim_at = SPI_RPC_NEVER,
        .metadata = empty,
        .reassembler = {.max_size = connection->options.max_message_size, .partial = empty},
        .backlog = empty,
        .request = empty,
        .replies = empty,
    };
    connection->calls = call;
    return call;
}

void *spi_rpc_call_service(const spi_rpc_call *call) {
    return call->service;
}

void *spi_rpc_call_state(const spi_rpc_call *call) {
    return call->state;
}

void spi_rpc_call_set_state(spi_rpc_call *call, void *state) {
    call->state = state;
}

void spi_rpc_call_vouch(spi_rpc_call *call) {
    call->connection->vouched += !call->vouched;
    call->vouched = true;
}

const spi_allocator *spi_rpc_call_allocator(const spi_rpc_call *call) {
    return call->connection->options.allocator;
}

bool spi_rpc_call_is_finished(const spi_rpc_call *call) {
    return call->finished;
}

void spi_rpc_call_cut_off(spi_rpc_call *call) {
    call->stream_id = 0;
    call->finished = true;
    spi_rpc_connection_review_soon(call->connection);
}

void spi_rpc_call_close(spi_rpc_call *call) {
    if (call->method && call->method->on_closed) {
        call->method->on_closed(call);
    }
    call->method = NULL;
    call->connection->vouched -= call->vouched;
    call->vouched = false;
    spi_buffer_free(&call->metadata);
    spi_grpc_reassembler_free(&call->reassembler);
    spi_buffer_free(&call->backlog);
    spi_buffer_free(&call->request);
}

void spi_rpc_call_free(spi_rpc_call *call) {
    const spi_allocator *allocator = call->connection->options.allocator;
    spi_rpc_call_close(call);
    spi_rpc_call_drop_replies(call);
    spi_release(allocator, call->message);
    spi_release(allocator, call);
}
