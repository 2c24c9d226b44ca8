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

static ssize_t read_replies(nghttp2_session *http2, int32_t stream_id, uint8_t *room,
                            size_t capacity, uint32_t *flags, nghttp2_data_source *source,
                            void *connection) {
    spi_rpc_call *call = source->ptr;
    size_t size = call->replies.size < capacity ? call->replies.size : capacity;
    if (size == 0 && !call->finished) {
        return NGHTTP2_ERR_DEFERRED;
    }
    memcpy(room, call->replies.bytes, size);
    spi_buffer_consume(&call->replies, size);
    if (spi_rpc_call_can_resume(call)) {
        spi_rpc_connection_review_soon(connection);
    }
    if (call->finished && call->replies.size == 0) {
        header_list trailers = {0};
        add_status(&trailers, call);
        if (nghttp2_submit_trailer(http2, stream_id, trailers.items, trailers.count) != 0) {
            return NGHTTP2_ERR_CALLBACK_FAILURE;
        }
        *flags |= NGHTTP2_DATA_FLAG_EOF | NGHTTP2_DATA_FLAG_NO_END_STREAM;
    }
    return (ssize_t)size;
}

/* With no `body`, the headers end the stream. */
static int respond(spi_rpc_call *call, const header_list *headers,
                   const nghttp2_data_provider *body) {
    call->responding = true;
    return nghttp2_submit_response(call->connection->http2, call->stream_id, headers->items,
                                   headers->count, body);
}

/* Tells nghttp2 that the call has a new reply, or has its status. */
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
    nghttp2_data_provider body = {.source.ptr = call, .read_callback = read_replies};
    return respond(call, &headers, &body);
}

uint8_t *spi_rpc_call_reserve(spi_rpc_call *call, size_t size) {
    if (call->finished) {
        return NULL;
    }
    bool fits_prefix = size <= UINT32_MAX - SPI_GRPC_PREFIX_SIZE;
    uint8_t *room =
        fits_prefix ? spi_buffer_reserve(&call->replies, SPI_GRPC_PREFIX_SIZE + size) : NULL;
    if (!room) {
        spi_rpc_call_fail_for_memory(call);
        return NULL;
    }
    return room + SPI_GRPC_PREFIX_SIZE;
}

void spi_rpc_call_commit(spi_rpc_call *call, size_t size) {
    if (call->finished) {
        return;
    }
    spi_buffer *replies = &call->replies;
    assert(SPI_GRPC_PREFIX_SIZE + size <= replies->capacity - replies->size);
    spi_grpc_write_prefix(replies->bytes + replies->size, (uint32_t)size);
    replies->size += SPI_GRPC_PREFIX_SIZE + size;
    spi_rpc_connection_check(call->connection, submit(call));
    spi_rpc_connection_wake(call->connection);
}

bool spi_rpc_call_send(spi_rpc_call *call, const void *bytes, size_t size) {
    uint8_t *room = spi_rpc_call_reserve(call, size);
    if (!room) {
        return false;
    }
    if (size > 0) {
        memcpy(room, bytes, size);
    }
    spi_rpc_call_commit(call, size);
    return true;
}

size_t spi_rpc_call_unsent(const spi_rpc_call *call) {
    return call->replies.size;
}

void spi_rpc_call_finish(spi_rpc_call *call) {
    if (call->finished) {
        return;
    }
    call->finished = true;
    spi_rpc_connection_check(call->connection, submit(call));
    spi_rpc_connection_review_soon(call->connection);
}

void spi_rpc_call_fail(spi_rpc_call *call, spi_grpc_code code, const char *format, ...) {
    if (call->finished) {
        return;
    }
    spi_error error;
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(&error, format, arguments);
    va_end(arguments);

    char encoded[3 * sizeof error.message];
    spi_grpc_percent_encode(encoded, sizeof encoded, error.message);
    call->code = code;
    /* With no memory for the message, the code still goes out. */
    call->message = spi_copy_text(call->connection->options.allocator, encoded);
    spi_rpc_call_finish(call);
}

void spi_rpc_call_fail_for_memory(spi_rpc_call *call) {
    spi_rpc_call_fail(call, SPI_GRPC_RESOURCE_EXHAUSTED, "the server is out of memory");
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
