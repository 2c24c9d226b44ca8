#include "server/rpc/internal.h"

/* A peer that never speaks must not keep its place among the connections. */
#define GREETING_TIME (20000 * SPI_RPC_MILLISECOND)

/* How long the second GOAWAY waits for a client that does not answer the ping after the first. */
#define WARNING_TIME (500 * SPI_RPC_MILLISECOND)

static uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static void abandon(spi_rpc_connection *connection) {
    connection->phase = SPI_RPC_ABANDONED;
    connection->phase_deadline = SPI_RPC_NEVER;
    for (spi_rpc_call *call = connection->calls; call; call = call->next) {
        spi_rpc_call_cut_off(call);
    }
    spi_rpc_connection_wake(connection);
}

void spi_rpc_connection_wake(const spi_rpc_connection *connection) {
    if (connection->waker.wake) {
        connection->waker.wake(connection->waker.user);
    }
}

void spi_rpc_connection_review_soon(spi_rpc_connection *connection) {
    connection->review_at = 0;
    spi_rpc_connection_wake(connection);
}

void spi_rpc_connection_check(spi_rpc_connection *connection, int result) {
    if (nghttp2_is_fatal(result)) {
        abandon(connection);
    }
}

spi_rpc_connection *spi_rpc_connection_open(const spi_rpc_options *options, spi_rpc_waker waker,
                                            uint64_t now) {
    spi_rpc_connection *connection = spi_allocate(options->allocator, sizeof *connection);
    if (!connection) {
        return NULL;
    }
    *connection = (spi_rpc_connection){
        .options = spi_rpc_options_with_defaults(options),
        .waker = waker,
        .http2_memory = {.allocator = options->allocator},
        .phase = SPI_RPC_GREETING,
        .phase_deadline = now + GREETING_TIME,
        .review_at = SPI_RPC_NEVER,
        .now = now,
    };
    if (!spi_rpc_http2_open(connection)) {
        spi_rpc_connection_free(connection);
        return NULL;
    }
    return connection;
}

void spi_rpc_connection_receive(spi_rpc_connection *connection, const uint8_t *bytes, size_t size,
                                uint64_t now) {
    connection->now = now;
    if (connection->phase != SPI_RPC_ABANDONED &&
        nghttp2_session_mem_recv(connection->http2, bytes, size) < 0) {
        abandon(connection);
    }
}

static void review_call(spi_rpc_call *call) {
    spi_rpc_connection *connection = call->connection;
    if (call->deadline <= connection->now) {
        spi_rpc_call_fail(call, SPI_GRPC_DEADLINE_EXCEEDED, "the call's deadline has passed");
    }
    if (spi_rpc_call_can_resume(call)) {
        spi_rpc_call_resume(call);
    }
    if (call->finished) {
        spi_rpc_call_close(call);
    } else {
        connection->review_at = earlier(connection->review_at, call->deadline);
    }
}

static void review_calls(spi_rpc_connection *connection) {
    connection->review_at = SPI_RPC_NEVER;
    spi_rpc_call **link = &connection->calls;
    while (*link) {
        spi_rpc_call *call = *link;
        review_call(call);
        if (call->stream_id == 0 && !call->method) {
            *link = call->next;
            spi_rpc_call_free(call);
        } else {
            link = &call->next;
        }
    }
}

void spi_rpc_connection_advance(spi_rpc_connection *connection, uint64_t now) {
    connection->now = now;
    if (connection->phase_deadline <= now) {
        spi_rpc_connection_drain(connection);
    }
    /* One call's callback may end another that the review has already passed. */
    while (connection->review_at <= now) {
        review_calls(connection);
    }
}

void spi_rpc_connection_send(spi_rpc_connection *connection, spi_buffer *output, size_t enough) {
    while (connection->phase != SPI_RPC_ABANDONED && output->size < enough) {
        const uint8_t *bytes = NULL;
        ssize_t size = nghttp2_session_mem_send(connection->http2, &bytes);
        if (size == 0) {
            return;
        }
        if (size < 0 || !spi_buffer_append(output, bytes, (size_t)size)) {
            abandon(connection);
        }
    }
}

uint64_t spi_rpc_connection_deadline(const spi_rpc_connection *connection) {
    return earlier(connection->review_at, connection->phase_deadline);
}

void spi_rpc_connection_stop(spi_rpc_connection *connection, uint64_t now) {
    if (connection->phase >= SPI_RPC_WARNING) {
        return;
    }
    connection->phase = SPI_RPC_WARNING;
    connection->phase_deadline = now + WARNING_TIME;
    spi_rpc_connection_check(connection, nghttp2_submit_shutdown_notice(connection->http2));
    spi_rpc_connection_wake(connection);
}

void spi_rpc_connection_drain(spi_rpc_connection *connection) {
    if (connection->phase >= SPI_RPC_DRAINING) {
        return;
    }
    connection->phase = SPI_RPC_DRAINING;
    connection->phase_deadline = SPI_RPC_NEVER;
    int32_t last = nghttp2_session_get_last_proc_stream_id(connection->http2);
    spi_rpc_connection_check(connection, nghttp2_submit_goaway(connection->http2, NGHTTP2_FLAG_NONE,
                                                               last, NGHTTP2_NO_ERROR, NULL, 0));
    spi_rpc_connection_wake(connection);
}

void spi_rpc_connection_abort(spi_rpc_connection *connection) {
    for (spi_rpc_call *call = connection->calls; call; call = call->next) {
        spi_rpc_call_fail(call, SPI_GRPC_UNAVAILABLE, "the server is shutting down");
    }
    spi_rpc_connection_drain(connection);
}

bool spi_rpc_connection_is_over(const spi_rpc_connection *connection) {
    return connection->phase == SPI_RPC_ABANDONED ||
           (!nghttp2_session_want_read(connection->http2) &&
            !nghttp2_session_want_write(connection->http2));
}

void spi_rpc_connection_free(spi_rpc_connection *connection) {
    if (!connection) {
        return;
    }
    connection->waker = (spi_rpc_waker){0};
    abandon(connection);
    review_calls(connection);
    nghttp2_session_del(connection->http2);
    spi_http2_memory_free(&connection->http2_memory);
    spi_release(connection->options.allocator, connection);
}
