/* The clocks that run against a client, and what happens when one runs out.
 *
 * A proxy carries many clients on one connection. So where the fault lies in one call, only that
 * call is ended. */
#include "server/rpc/internal.h"

enum {
    LARGEST_KEPT = 64 << 10 /* bytes of an empty buffer */
};

/* A large world needs its buffers again in the next frame, so they are not given back at once. */
#define TRIM_TIME SPI_RPC_SECOND

static uint64_t after(const spi_rpc_connection *connection, unsigned seconds) {
    return connection->now + seconds * SPI_RPC_SECOND;
}

static void review_by(spi_rpc_connection *connection, uint64_t time) {
    connection->review_at = spi_rpc_earlier(connection->review_at, time);
}

static spi_grpc_code describe(const spi_rpc_options *options, spi_rpc_drop drop, spi_error *why) {
    switch (drop) {
    case SPI_RPC_DROP_GREETING:
        spi_fail(why, "the client did not greet within the limit of %u s", options->stall_seconds);
        return SPI_GRPC_UNAVAILABLE;
    case SPI_RPC_DROP_SILENT:
        spi_fail(why, "the client was silent for the limit of %u s, and answered no ping",
                 options->silence_seconds);
        return SPI_GRPC_UNAVAILABLE;
    case SPI_RPC_DROP_STALLED:
        spi_fail(why, "the client left a request or message unfinished for the limit of %u s",
                 options->stall_seconds);
        return SPI_GRPC_UNAVAILABLE;
    case SPI_RPC_DROP_NOT_READING:
        spi_fail(why, "the client read no reply for the limit of %u s", options->unread_seconds);
        return SPI_GRPC_RESOURCE_EXHAUSTED;
    case SPI_RPC_DROP_BUFFERS:
        spi_fail(why, "the buffers are at their limit of %zu bytes, and this client held the most",
                 options->max_buffer_size);
        return SPI_GRPC_RESOURCE_EXHAUSTED;
    default:
        spi_fail(why, "the client broke the rules of HTTP/2");
        return SPI_GRPC_INTERNAL;
    }
}

void spi_rpc_connection_report(spi_rpc_connection *connection, spi_rpc_drop drop) {
    const spi_rpc_reporter *reporter = &connection->reporter;
    spi_error why;
    describe(&connection->options, drop, &why);
    if (!connection->reported) {
        connection->reported = true;
        spi_rpc_report_drop(reporter, "connection_dropped", drop, why.message);
    }
}

void spi_rpc_call_drop(spi_rpc_call *call, spi_rpc_drop drop) {
    spi_error why;
    spi_grpc_code code = describe(&call->connection->options, drop, &why);
    spi_rpc_call_cut_short(call, code, why.message);
}

static void drop_alone(spi_rpc_call *call, spi_rpc_drop drop) {
    spi_error why;
    describe(&call->connection->options, drop, &why);
    spi_rpc_report_drop(&call->connection->reporter, "call_dropped", drop, why.message);
    spi_rpc_call_drop(call, drop);
}

static void drop_connection(spi_rpc_connection *connection, spi_rpc_drop drop) {
    spi_rpc_connection_report(connection, drop);
    for (spi_rpc_call *call = connection->calls; call; call = call->next) {
        spi_rpc_call_drop(call, drop);
    }
    spi_rpc_connection_drain(connection);
    if (connection->phase != SPI_RPC_ABANDONED) {
        connection->phase = SPI_RPC_DROPPED;
    }
}

void spi_rpc_connection_hear(spi_rpc_connection *connection) {
    connection->pinged = false;
    connection->silent_at =
        connection->now + connection->options.silence_seconds * SPI_RPC_SECOND / 2;
}

/* The second half is counted from the ping, so a server that was itself suspended drops nobody. */
static void ping(spi_rpc_connection *connection) {
    spi_rpc_connection_hear(connection);
    connection->pinged = true;
    spi_rpc_connection_check(connection,
                             nghttp2_submit_ping(connection->http2, NGHTTP2_FLAG_NONE, NULL));
}

void spi_rpc_connection_run_timeouts(spi_rpc_connection *connection) {
    uint64_t now = connection->now;
    if (connection->phase >= SPI_RPC_DROPPED) {
        return;
    }
    if (connection->evicted) {
        drop_connection(connection, SPI_RPC_DROP_BUFFERS);
    } else if (connection->phase == SPI_RPC_GREETING && connection->phase_deadline <= now) {
        drop_connection(connection, SPI_RPC_DROP_GREETING);
    } else if (connection->unread_at <= now) {
        drop_connection(connection, SPI_RPC_DROP_NOT_READING);
    } else if (connection->silent_at <= now && connection->pinged) {
        drop_connection(connection, SPI_RPC_DROP_SILENT);
    } else if (connection->silent_at <= now) {
        ping(connection);
    }
}

void spi_rpc_connection_await_send(spi_rpc_connection *connection) {
    if (connection->unread_at == SPI_RPC_NEVER && connection->phase < SPI_RPC_DROPPED &&
        nghttp2_session_want_write(connection->http2)) {
        connection->unread_at = after(connection, connection->options.unread_seconds);
    }
}

void spi_rpc_connection_await_reading(spi_rpc_connection *connection) {
    connection->unread_at = SPI_RPC_NEVER;
    if (connection->unsent == 0) {
        return;
    }
    for (spi_rpc_call *call = connection->calls; call; call = call->next) {
        if (spi_rpc_call_unsent(call) > 0 && call->unread_at == SPI_RPC_NEVER) {
            call->unread_at = after(connection, connection->options.unread_seconds);
            review_by(connection, call->unread_at);
        }
    }
}

void spi_rpc_call_await_rest(spi_rpc_call *call) {
    if (call->stalled_at == SPI_RPC_NEVER) {
        call->stalled_at = after(call->connection, call->connection->options.stall_seconds);
        review_by(call->connection, call->stalled_at);
    }
}

static bool is_large(const spi_buffer *buffer) {
    return buffer->consumed + buffer->capacity > LARGEST_KEPT;
}

void spi_rpc_call_trim_later(spi_rpc_call *call) {
    if (call->trim_at == SPI_RPC_NEVER &&
        (is_large(&call->replies) || is_large(&call->reassembler.partial))) {
        call->trim_at = call->connection->now + TRIM_TIME;
        review_by(call->connection, call->trim_at);
    }
}

static void trim(spi_rpc_call *call) {
    call->trim_at = SPI_RPC_NEVER;
    if (call->replies.size == 0) {
        spi_buffer_free(&call->replies);
    }
    if (!spi_grpc_reassembler_is_midway(&call->reassembler)) {
        spi_grpc_reassembler_free(&call->reassembler);
    }
}

void spi_rpc_call_run_timeouts(spi_rpc_call *call) {
    spi_rpc_connection *connection = call->connection;
    if (call->finished) {
        call->stalled_at = SPI_RPC_NEVER;
    }
    if (call->stream_id == 0) {
        return;
    }
    if (call->deadline <= connection->now) {
        spi_rpc_call_cut_short(call, SPI_GRPC_DEADLINE_EXCEEDED, "the call's deadline has passed");
    } else if (call->stalled_at <= connection->now) {
        drop_alone(call, SPI_RPC_DROP_STALLED);
    } else if (call->unread_at <= connection->now) {
        drop_alone(call, SPI_RPC_DROP_NOT_READING);
    }
    if (call->trim_at <= connection->now) {
        trim(call);
    }
    review_by(connection, spi_rpc_earlier(call->deadline, call->stalled_at));
    review_by(connection, spi_rpc_earlier(call->unread_at, call->trim_at));
}
