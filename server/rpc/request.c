/* From a request's bytes to its messages, held back while the client reads too little or the
 * method is not ready. */
#include "server/rpc/internal.h"

enum {
    GUEST_UNSENT_SIZE = 256 << 10, /* of a connection, past which a call needs vouching for */
    RESUME_SIZE = 64 << 10,        /* of a backlog, in one turn */
};

static bool is_held_back(const spi_rpc_call *call) {
    const spi_rpc_connection *connection = call->connection;
    size_t unsent = spi_rpc_call_unsent(call);
    return call->holds || unsent > connection->options.max_unsent_size ||
           (!call->vouched && unsent > 0 && connection->unsent > GUEST_UNSENT_SIZE);
}

static void deliver(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    /* Decoders need not expect NULL for an empty message. */
    call->method->on_message(call, size > 0 ? bytes : (const uint8_t *)"", size);
}

static void take_message(spi_rpc_call *call, const spi_grpc_message *message) {
    if (message->compressed) {
        spi_rpc_call_reject(call, SPI_GRPC_INTERNAL,
                            "a message is marked as compressed, but the call names no encoding");
    } else if (call->method->kind == SPI_RPC_BIDIRECTIONAL) {
        call->stalled_at = SPI_RPC_NEVER;
        deliver(call, message->bytes, message->size);
    } else if (call->has_request) {
        spi_rpc_call_reject(call, SPI_GRPC_UNIMPLEMENTED, "%s takes one message, but got more",
                            call->method->path);
    } else if (spi_buffer_append(&call->request, message->bytes, message->size)) {
        call->has_request = true;
    } else {
        spi_rpc_call_fail_for_memory(call);
    }
}

static void take_next(spi_rpc_call *call, const uint8_t **bytes, size_t *size) {
    spi_grpc_message message;
    switch (spi_grpc_reassemble(&call->reassembler, bytes, size, &message)) {
    case SPI_GRPC_NEED_MORE:
        break;
    case SPI_GRPC_GOT_MESSAGE:
        take_message(call, &message);
        break;
    case SPI_GRPC_TOO_LARGE:
        spi_rpc_call_reject(call, SPI_GRPC_RESOURCE_EXHAUSTED,
                            "a message of %zu bytes is over the limit of %zu bytes", message.size,
                            call->reassembler.max_size);
        break;
    case SPI_GRPC_BAD_FLAG:
        spi_rpc_call_reject(call, SPI_GRPC_INTERNAL, "a message's first byte is neither 0 nor 1");
        break;
    case SPI_GRPC_NO_MEMORY:
        spi_rpc_call_fail_for_memory(call);
        break;
    }
}

/* A message's time runs from its first byte, so trickling does not help. It does not run while we
 * are the ones who wait. A call that is not bidirectional has one time for its whole request. */
static void time_message(spi_rpc_call *call) {
    if (call->finished || call->method->kind != SPI_RPC_BIDIRECTIONAL) {
        return;
    }
    if (call->backlog.size > 0) {
        call->stalled_at = SPI_RPC_NEVER;
    } else if (spi_grpc_reassembler_is_midway(&call->reassembler)) {
        spi_rpc_call_await_rest(call);
    }
}

/* Returns how many bytes were taken. The client may send that many again, and no more: this is
 * what bounds the backlog. */
static size_t take_bytes(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    size_t left = size;
    while (left > 0 && !call->finished && !is_held_back(call)) {
        take_next(call, &bytes, &left);
    }
    if (!call->finished) {
        spi_rpc_connection *connection = call->connection;
        spi_rpc_connection_check(connection, nghttp2_session_consume_stream(
                                                 connection->http2, call->stream_id, size - left));
    }
    spi_rpc_call_trim_later(call);
    return size - left;
}

void spi_rpc_call_receive(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    size_t taken = call->backlog.size == 0 ? take_bytes(call, bytes, size) : 0;
    if (!call->finished && !spi_buffer_append(&call->backlog, bytes + taken, size - taken)) {
        spi_rpc_call_fail_for_memory(call);
    }
    time_message(call);
}

void spi_rpc_call_half_close(spi_rpc_call *call) {
    call->half_close_waits = call->backlog.size > 0 || call->holds;
    if (call->finished || call->half_close_waits) {
        return;
    }
    const spi_rpc_method *method = call->method;
    call->stalled_at = SPI_RPC_NEVER;
    if (spi_grpc_reassembler_is_midway(&call->reassembler)) {
        spi_rpc_call_reject(call, SPI_GRPC_INTERNAL, "the request ends in the middle of a message");
    } else if (call->has_request) {
        deliver(call, call->request.bytes, call->request.size);
        spi_buffer_free(&call->request);
    } else if (method->kind != SPI_RPC_BIDIRECTIONAL) {
        spi_rpc_call_reject(call, SPI_GRPC_UNIMPLEMENTED, "%s takes one message, but got none",
                            method->path);
    } else if (method->on_half_close) {
        method->on_half_close(call);
    } else {
        spi_rpc_call_finish(call);
    }
}

const uint8_t *spi_rpc_call_hold(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    spi_buffer *partial = &call->reassembler.partial;
    if (bytes == partial->bytes) {
        call->request = *partial;
        *partial = (spi_buffer){.allocator = partial->allocator};
    } else if (!spi_buffer_append(&call->request, bytes, size)) {
        return NULL;
    }
    call->holds = true;
    return size > 0 ? call->request.bytes : (const uint8_t *)"";
}

void spi_rpc_call_proceed(spi_rpc_call *call) {
    call->holds = false;
    spi_buffer_free(&call->request);
    spi_rpc_connection_review_soon(call->connection);
}

bool spi_rpc_call_can_resume(const spi_rpc_call *call) {
    return !call->finished && (call->backlog.size > 0 || call->half_close_waits) &&
           !is_held_back(call);
}

void spi_rpc_call_resume(spi_rpc_call *call) {
    spi_buffer *backlog = &call->backlog;
    size_t share = backlog->size < RESUME_SIZE ? backlog->size : RESUME_SIZE;
    spi_buffer_consume(backlog, take_bytes(call, backlog->bytes, share));
    if (backlog->size == 0) {
        spi_buffer_free(backlog);
    }
    time_message(call);
    if (call->half_close_waits) {
        spi_rpc_call_half_close(call);
    }
}
