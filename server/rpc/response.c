/* A response's headers, frames and status. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "server/rpc/internal.h"

typedef struct header_list {
    nghttp2_nv items[5];
    size_t count;
    char code[sizeof "4294967295"];
} header_list;

static void add(header_list *list, const char *name, const char *value) {
    assert(list->count < SPI_COUNT(list->items));
    list->items[list->count++] = (nghttp2_nv){
        .name = (uint8_t *)name,
        .value = (uint8_t *)value,
        .namelen = strlen(name),
        .valuelen = strlen(value),
    };
}

static void add_opening(header_list *list) {
    add(list, ":status", "200");
    add(list, "content-type", "application/grpc");
    add(list, "grpc-accept-encoding", "identity");
}

static void add_status(header_list *list, const spi_rpc_call *call) {
    snprintf(list->code, sizeof list->code, "%u", (unsigned)call->code);
    add(list, "grpc-status", list->code);
    if (call->message) {
        add(list, "grpc-message", call->message);
    }
}

static int submit_trailers(const spi_rpc_call *call) {
    header_list trailers = {0};
    add_status(&trailers, call);
    return nghttp2_submit_trailer(call->connection->http2, call->stream_id, trailers.items,
                                  trailers.count);
}

/* Only says how long the next DATA frame is. spi_rpc_call_take_replies then moves the bytes. */
// NOLINTNEXTLINE(readability-non-const-parameter): nghttp2 declares the type
static ssize_t measure_frame(nghttp2_session *http2, int32_t stream_id, uint8_t *room,
                             size_t capacity, uint32_t *flags, nghttp2_data_source *source,
                             void *connection) {
    (void)http2, (void)stream_id, (void)room, (void)connection;
    spi_rpc_call *call = source->ptr;
    size_t unsent = spi_rpc_call_unsent(call);
    if (call->status_submitted || (unsent == 0 && !call->finished)) {
        return NGHTTP2_ERR_DEFERRED;
    }
    *flags |= NGHTTP2_DATA_FLAG_NO_COPY;
    if (unsent > capacity) {
        return (ssize_t)capacity;
    }
    if (call->finished) {
        call->status_submitted = true;
        if (submit_trailers(call) != 0) {
            return NGHTTP2_ERR_CALLBACK_FAILURE;
        }
        *flags |= NGHTTP2_DATA_FLAG_EOF | NGHTTP2_DATA_FLAG_NO_END_STREAM;
    }
    return (ssize_t)unsent;
}

/* With no `body`, the headers end the stream. */
static int respond(spi_rpc_call *call, const header_list *headers,
                   const nghttp2_data_provider *body) {
    call->responding = true;
    call->status_submitted = !body;
    return nghttp2_submit_response(call->connection->http2, call->stream_id, headers->items,
                                   headers->count, body);
}

static int submit(spi_rpc_call *call) {
    if (call->responding) {
        return nghttp2_session_resume_data(call->connection->http2, call->stream_id);
    }
    header_list headers = {0};
    add_opening(&headers);
    if (call->finished) {
        add_status(&headers, call);
        return respond(call, &headers, NULL);
    }
    nghttp2_data_provider body = {.source.ptr = call, .read_callback = measure_frame};
    return respond(call, &headers, &body);
}

void spi_rpc_call_submit(spi_rpc_call *call) {
    spi_rpc_connection_check(call->connection, submit(call));
}

void spi_rpc_call_finish(spi_rpc_call *call) {
    if (call->finished) {
        return;
    }
    call->finished = true;
    spi_rpc_call_submit(call);
    spi_rpc_connection_review_soon(call->connection);
}

static void set_status(spi_rpc_call *call, spi_grpc_code code, const char *message) {
    const spi_allocator *allocator = call->connection->options.allocator;
    char encoded[3 * sizeof(spi_error)];
    spi_grpc_percent_encode(encoded, sizeof encoded, message);
    call->code = code;
    spi_release(allocator, call->message);
    /* With no memory for the message, the code still goes out. */
    call->message = spi_copy_text(allocator, encoded);
}

SPI_PRINTF(3, 0)
static void fail(spi_rpc_call *call, spi_grpc_code code, const char *format, va_list arguments) {
    if (call->finished) {
        return;
    }
    spi_error error;
    spi_fail_with_list(&error, format, arguments);
    set_status(call, code, error.message);
    spi_rpc_call_finish(call);
}

void spi_rpc_call_fail(spi_rpc_call *call, spi_grpc_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail(call, code, format, arguments);
    va_end(arguments);
}

void spi_rpc_call_reject(spi_rpc_call *call, spi_grpc_code code, const char *format, ...) {
    if (!call->finished) {
        spi_rpc_report_ending(&call->connection->reporter, code);
    }
    va_list arguments;
    va_start(arguments, format);
    fail(call, code, format, arguments);
    va_end(arguments);
}

void spi_rpc_call_cut_short(spi_rpc_call *call, spi_grpc_code code, const char *message) {
    call->deadline = SPI_RPC_NEVER;
    call->stalled_at = SPI_RPC_NEVER;
    if (call->stream_id == 0 || call->status_submitted) {
        return;
    }
    /* This also replaces a status that waits: OK would be a lie once replies are lost. */
    if (!call->finished || spi_rpc_call_unsent(call) > 0) {
        set_status(call, code, message);
        spi_rpc_report_ending(&call->connection->reporter, code);
    }
    spi_rpc_call_drop_replies(call);
    spi_rpc_call_finish(call);
    /* Trailers need no window, but nghttp2 asks for the end of a body only when it has some. */
    if (call->stream_id != 0 && !call->status_submitted) {
        call->status_submitted = true;
        spi_rpc_connection_check(call->connection, submit_trailers(call));
    }
}

void spi_rpc_call_fail_for_memory(spi_rpc_call *call) {
    if (call->connection->evicted) {
        spi_rpc_call_drop(call, SPI_RPC_DROP_BUFFERS);
    } else {
        spi_rpc_call_reject(call, SPI_GRPC_RESOURCE_EXHAUSTED,
                            "the server is out of memory for this call");
    }
}

void spi_rpc_call_lose_replies(spi_rpc_call *call) {
    if (call->connection->evicted) {
        spi_rpc_call_drop(call, SPI_RPC_DROP_BUFFERS);
    } else {
        spi_rpc_call_cut_short(call, SPI_GRPC_RESOURCE_EXHAUSTED,
                               "the server is out of memory for this call's replies");
    }
}

void spi_rpc_call_refuse(spi_rpc_call *call, const char *http_status) {
    header_list headers = {0};
    add(&headers, ":status", http_status);
    add(&headers, "allow", "POST");
    add(&headers, "accept", "application/grpc");
    call->finished = true;
    spi_rpc_connection_check(call->connection, respond(call, &headers, NULL));
    spi_rpc_connection_review_soon(call->connection);
}
