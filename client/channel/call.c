#include "client/channel/call.h"

#include <assert.h>
#include <string.h>

/* ---- Starting and ending --------------------------------------------------------------------- */

void spi_call_end(spi_call *call, const spi_call_status *status) {
    if (!call->ended) {
        call->ended = true;
        call->status = *status;
        spi_buffer_clear(&call->outbox);
    }
}

void spi_call_fail(spi_call *call, spi_grpc_code code, const char *format, ...) {
    spi_call_status status = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(&status.error, format, arguments);
    va_end(arguments);
    spi_error_locate(&status.error, "%s", call->http2->address);
    spi_call_end(call, &status);
}

void spi_call_abandon_stream(spi_call *call) {
    spi_http2 *http2 = call->http2;
    if (!http2->failed) {
        spi_http2_check(http2,
                        nghttp2_submit_rst_stream(http2->session, 0, call->stream, NGHTTP2_CANCEL));
    }
}

static nghttp2_nv header(const char *name, const char *value) {
    return (nghttp2_nv){(uint8_t *)name, (uint8_t *)value, strlen(name), strlen(value), 0};
}

/* Returns false when memory runs out. */
static bool submit(spi_call *call, const char *method, const spi_metadata *metadata, size_t count) {
    enum {
        FIXED = 7
    };
    assert(count <= SPI_CALL_MAX_METADATA);
    nghttp2_nv headers[FIXED + SPI_CALL_MAX_METADATA + 1] = {
        header(":method", "POST"),
        header(":scheme", call->http2->is_secure ? "https" : "http"),
        header(":path", method),
        header(":authority", call->http2->authority),
        header("te", "trailers"),
        header("content-type", "application/grpc"),
        header("user-agent", "sixphase/" SPI_VERSION),
    };
    for (size_t i = 0; i < count; i++) {
        nghttp2_nv *added = &headers[FIXED + i];
        *added = header(metadata[i].name, metadata[i].value);
        assert(nghttp2_check_header_name(added->name, added->namelen));
        if (!nghttp2_check_header_value_rfc9113(added->value, added->valuelen)) {
            /* The value is left out, since it may be a secret. */
            spi_call_fail(call, SPI_GRPC_INVALID_ARGUMENT,
                          "the value of %s has a control character, or a space at one end",
                          metadata[i].name);
            return true;
        }
    }
    size_t total = FIXED + count;
    if (call->http2->authorization) {
        /* In a table of headers, a secret could be guessed from the size of later requests. */
        headers[total] = header("authorization", call->http2->authorization);
        headers[total++].flags = NGHTTP2_NV_FLAG_NO_INDEX;
    }
    int32_t stream = spi_http2_request(call->http2, headers, total);
    if (stream > 0) {
        call->stream = stream;
    } else {
        spi_call_fail(call, SPI_GRPC_UNAVAILABLE, "the connection takes no new call (%s)",
                      nghttp2_strerror(stream));
    }
    return stream != NGHTTP2_ERR_NOMEM;
}

spi_call *spi_call_create(spi_http2 *http2, const char *method, const spi_metadata *metadata,
                          size_t metadata_count) {
    spi_call *call = spi_allocate_zeroed(http2->allocator, 1, sizeof *call);
    if (!call) {
        return NULL;
    }
    call->http2 = http2;
    call->outbox.allocator = http2->allocator;
    call->inbox.allocator = http2->allocator;
    spi_response_init(&call->response, http2->allocator);
    if (http2->failed) {
        spi_call_end(call,
                     &(spi_call_status){.code = http2->failure_code, .error = http2->failure});
    } else if (!submit(call, method, metadata, metadata_count)) {
        spi_release(http2->allocator, call);
        return NULL;
    }
    call->next = http2->calls;
    http2->calls = call;
    return call;
}

void spi_call_free(spi_call *call) {
    if (!call) {
        return;
    }
    if (!call->ended) {
        spi_call_abandon_stream(call);
    }
    spi_call **link = &call->http2->calls;
    while (*link != call) {
        link = &(*link)->next;
    }
    *link = call->next;
    spi_buffer_free(&call->outbox);
    spi_buffer_free(&call->inbox);
    spi_response_free(&call->response);
    spi_release(call->http2->allocator, call);
}

const spi_call_status *spi_call_get_status(const spi_call *call) {
    return call->ended && call->inbox.size == 0 ? &call->status : NULL;
}

/* ---- Sending --------------------------------------------------------------------------------- */

static uint8_t *reserve_message(spi_buffer *queue, size_t capacity) {
    if (capacity > UINT32_MAX - SPI_GRPC_PREFIX_SIZE) {
        return NULL;
    }
    uint8_t *prefix = spi_buffer_reserve(queue, SPI_GRPC_PREFIX_SIZE + capacity);
    return prefix ? prefix + SPI_GRPC_PREFIX_SIZE : NULL;
}

static void commit_message(spi_buffer *queue, size_t size) {
    assert(SPI_GRPC_PREFIX_SIZE + size <= queue->capacity - queue->size);
    spi_grpc_write_prefix(queue->bytes + queue->size, (uint32_t)size);
    queue->size += SPI_GRPC_PREFIX_SIZE + size;
}

static bool fill(uint8_t *room, const void *bytes, size_t size) {
    if (room && size > 0) {
        memcpy(room, bytes, size);
    }
    return room != NULL;
}

static void resume_sending(spi_call *call) {
    /* It objects, harmlessly, when the stream was not waiting. */
    spi_http2_check(call->http2, nghttp2_session_resume_data(call->http2->session, call->stream));
}

uint8_t *spi_call_reserve(spi_call *call, size_t capacity) {
    return reserve_message(&call->outbox, capacity);
}

void spi_call_commit(spi_call *call, size_t size) {
    assert(!call->send_closed);
    if (!call->ended) {
        commit_message(&call->outbox, size);
        resume_sending(call);
    }
}

bool spi_call_send(spi_call *call, const void *bytes, size_t size) {
    if (!fill(spi_call_reserve(call, size), bytes, size)) {
        return false;
    }
    spi_call_commit(call, size);
    return true;
}

bool spi_call_send_framed(spi_call *call, spi_buffer *messages, size_t size) {
    assert(!call->send_closed && messages->allocator == call->outbox.allocator);
    if (call->ended) {
        spi_buffer_consume(messages, size);
        return true;
    }
    if (call->outbox.size == 0 && size == messages->size) {
        spi_buffer empty = call->outbox;
        call->outbox = *messages;
        *messages = empty;
    } else if (spi_buffer_append(&call->outbox, messages->bytes, size)) {
        spi_buffer_consume(messages, size);
    } else {
        return false;
    }
    resume_sending(call);
    return true;
}

void spi_call_close_send(spi_call *call) {
    call->send_closed = true;
    if (!call->ended) {
        resume_sending(call);
    }
}

size_t spi_call_unsent(const spi_call *call) {
    return call->ended ? 0 : call->outbox.size + call->http2->unwritten.size;
}

/* ---- Receiving ------------------------------------------------------------------------------- */

bool spi_call_deliver(spi_call *call, const uint8_t *bytes, size_t size) {
    if (!fill(reserve_message(&call->inbox, size), bytes, size)) {
        return false;
    }
    commit_message(&call->inbox, size);
    return true;
}

void spi_call_reopen_window(spi_call *call, size_t size) {
    call->withheld += size;
    if (!call->ended && call->withheld > 0 && call->inbox.size < SPI_HTTP2_STREAM_WINDOW) {
        spi_http2 *http2 = call->http2;
        spi_http2_check(
            http2, nghttp2_session_consume_stream(http2->session, call->stream, call->withheld));
        call->withheld = 0;
    }
}

bool spi_call_receive(spi_call *call, const uint8_t **bytes, size_t *size) {
    if (call->inbox.size == 0) {
        return false;
    }
    *size = spi_grpc_prefix_size(call->inbox.bytes);
    *bytes = call->inbox.bytes + SPI_GRPC_PREFIX_SIZE;
    spi_buffer_consume(&call->inbox, SPI_GRPC_PREFIX_SIZE + *size);
    spi_call_reopen_window(call, 0);
    return true;
}
