#include "server/rpc/internal.h"

/* How long the second GOAWAY waits for a client that does not answer the ping after the first. */
#define WARNING_TIME (500 * SPI_RPC_MILLISECOND)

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
        .review_at = SPI_RPC_NEVER,
        .now = now,
        .silent_at = SPI_RPC_NEVER,
        .unread_at = SPI_RPC_NEVER,
    };
    connection->phase_deadline = now + connection->options.stall_seconds * SPI_RPC_SECOND;
    if (!spi_rpc_http2_open(connection)) {
        spi_rpc_connection_free(connection);
        return NULL;
    }
    return connection;
}

void spi_rpc_connection_report_to(spi_rpc_connection *connection, spi_rpc_reporter reporter) {
    connection->reporter = reporter;
}

void spi_rpc_connection_evict(spi_rpc_connection *connection) {
    connection->evicted = true;
    spi_rpc_connection_review_soon(connection);
}

bool spi_rpc_connection_is_guest(const spi_rpc_connection *connection) {
    return connection->vouched == 0;
}

void spi_rpc_connection_receive(spi_rpc_connection *connection, uint8_t *bytes, size_t size,
                                uint64_t now) {
    connection->now = now;
    if (connection->phase >= SPI_RPC_DROPPED || connection->evicted) {
        return;
    }
    if (connection->phase != SPI_RPC_GREETING) {
        spi_rpc_connection_hear(connection);
    }
    ssize_t result = spi_rpc_http2_receive(connection, bytes, size);
    if (result >= 0) {
        return;
    }
    if (result != NGHTTP2_ERR_NOMEM && !connection->evicted &&
        connection->phase != SPI_RPC_ABANDONED) {
        spi_rpc_connection_report(connection, SPI_RPC_DROP_PROTOCOL);
    }
    abandon(connection);
}

static void review_calls(spi_rpc_connection *connection) {
    connection->review_at = SPI_RPC_NEVER;
    spi_rpc_call **link = &connection->calls;
    while (*link) {
        spi_rpc_call *call = *link;
        spi_rpc_call_run_timeouts(call);
        if (call->finished) {
            spi_rpc_call_close(call);
        }
        if (call->stream_id == 0 && !call->method) {
            *link = call->next;
            spi_rpc_call_free(call);
        } else {
            link = &call->next;
        }
    }
}

/* Returns whether there is more for another turn. */
static bool resume_calls(spi_rpc_connection *connection) {
    bool more = false;
    for (spi_rpc_call *call = connection->calls; call; call = call->next) {
        if (spi_rpc_call_can_resume(call)) {
            spi_rpc_call_resume(call);
            more |= spi_rpc_call_can_resume(call);
        }
    }
    return more;
}

void spi_rpc_connection_advance(spi_rpc_connection *connection, uint64_t now) {
    connection->now = now;
    bool more = connection->review_at <= now && resume_calls(connection);
    spi_rpc_connection_run_timeouts(connection);
    if (connection->phase_deadline <= now) {
        spi_rpc_connection_drain(connection);
    }
    /* One call's callback may end another that the review has already passed. */
    while (connection->review_at <= now) {
        review_calls(connection);
    }
    if (more) {
        spi_rpc_connection_review_soon(connection);
    }
    spi_rpc_connection_await_send(connection);
}

void spi_rpc_connection_gather(spi_rpc_connection *connection, spi_output *output, size_t enough) {
    /* nghttp2 returns most frames, but DATA goes to the output from a callback. */
    connection->output = output;
    connection->enough = enough;
    while (connection->phase != SPI_RPC_ABANDONED && spi_output_size(output) < enough) {
        const uint8_t *bytes = NULL;
        ssize_t size = nghttp2_session_mem_send(connection->http2, &bytes);
        if (size == 0) {
            break;
        }
        if (size < 0 || !spi_buffer_append(output->copied, bytes, (size_t)size)) {
            abandon(connection);
        }
    }
    connection->output = NULL;
    spi_rpc_connection_await_reading(connection);
}

void spi_rpc_connection_send(spi_rpc_connection *connection, spi_buffer *output, size_t enough) {
    spi_rpc_connection_gather(connection, &(spi_output){.copied = output}, enough);
}

uint64_t spi_rpc_connection_deadline(const spi_rpc_connection *connection) {
    if (connection->phase >= SPI_RPC_DROPPED) {
        return connection->review_at;
    }
    return spi_rpc_earlier(spi_rpc_earlier(connection->review_at, connection->phase_deadline),
                           spi_rpc_earlier(connection->silent_at, connection->unread_at));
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
        spi_rpc_call_reject(call, SPI_GRPC_UNAVAILABLE, "the server is shutting down");
    }
    spi_rpc_connection_drain(connection);
}

bool spi_rpc_connection_is_over(const spi_rpc_connection *connection) {
    return connection->phase >= SPI_RPC_DROPPED || (!nghttp2_session_want_read(connection->http2) &&
                                                    !nghttp2_session_want_write(connection->http2));
}

void spi_rpc_connection_free(spi_rpc_connection *connection) {
    if (!connection) {
        return;
    }
    if (connection->evicted) {
        /* The allocation that was refused may have ended it before it could be dropped. */
        spi_rpc_connection_report(connection, SPI_RPC_DROP_BUFFERS);
    }
    connection->waker = (spi_rpc_waker){0};
    abandon(connection);
    review_calls(connection);
    nghttp2_session_del(connection->http2);
    spi_http2_memory_free(&connection->http2_memory);
    spi_release(connection->options.allocator, connection);
}
