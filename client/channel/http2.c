#include "client/channel/http2.h"

#include <assert.h>

#include "client/channel/call.h"
#include "client/channel/response.h"

enum {
    MAX_FRAME_SIZE = 1 << 20,
    WRITE_SIZE = 128 << 10, /* many frames to a system call, yet few that cannot be taken back */
};

void spi_http2_fail(spi_http2 *http2, spi_grpc_code code, const spi_error *sentence) {
    if (http2->failed) {
        return;
    }
    http2->failed = true;
    http2->failure_code = code;
    http2->failure = *sentence;
    for (spi_call *call = http2->calls; call; call = call->next) {
        spi_call_end(call, &(spi_call_status){.code = code, .error = *sentence});
    }
}

SPI_PRINTF(3, 4) static void fail(spi_http2 *http2, spi_grpc_code code, const char *format, ...) {
    spi_error sentence;
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(&sentence, format, arguments);
    va_end(arguments);
    spi_error_locate(&sentence, "%s", http2->address);
    spi_http2_fail(http2, code, &sentence);
}

static void fail_protocol(spi_http2 *http2, const char *detail) {
    if (http2->greeted) {
        fail(http2, SPI_GRPC_INTERNAL, "the server broke the rules of HTTP/2 (%s)", detail);
    } else {
        fail(http2, SPI_GRPC_UNAVAILABLE,
             "the server does not speak %sHTTP/2; is this sixphased's port?%s",
             http2->is_secure ? "" : "plain ", http2->is_secure ? "" : " Does it want TLS?");
    }
}

void spi_http2_check(spi_http2 *http2, ssize_t result) {
    if (result == NGHTTP2_ERR_NOMEM) {
        fail(http2, SPI_GRPC_RESOURCE_EXHAUSTED, "the client ran out of memory for the connection");
    } else if (result < 0 && nghttp2_is_fatal((int)result)) {
        fail_protocol(http2, nghttp2_strerror((int)result));
    }
}

/* ---- nghttp2's callbacks --------------------------------------------------------------------- */

/* nghttp2 is given no pointer to a call, so a call can be freed at any time. */
static spi_call *find_live_call(const spi_http2 *http2, int32_t stream) {
    spi_call *call = http2->calls;
    while (call && (call->stream != stream || call->ended)) {
        call = call->next;
    }
    return call;
}

static int on_header(nghttp2_session *session, const nghttp2_frame *frame, const uint8_t *name,
                     size_t name_length, const uint8_t *value, size_t value_length, uint8_t flags,
                     void *http2) {
    (void)session, (void)name_length, (void)flags;
    spi_call *call = find_live_call(http2, frame->hd.stream_id);
    if (call) {
        spi_response_header(call, (const char *)name, (const char *)value, value_length);
    }
    return 0;
}

static int on_data(nghttp2_session *session, uint8_t flags, int32_t stream, const uint8_t *bytes,
                   size_t size, void *http2) {
    (void)flags;
    /* Only streams are held back, so that a call that nobody reads does not stall the others. */
    spi_http2_check(http2, nghttp2_session_consume_connection(session, size));
    spi_call *call = find_live_call(http2, stream);
    if (call) {
        spi_response_data(call, bytes, size);
    }
    return 0;
}

static void on_goaway(spi_http2 *http2, const nghttp2_goaway *goaway) {
    /* With NO_ERROR the streams that the server has accepted go on. */
    if (goaway->error_code != NGHTTP2_NO_ERROR) {
        fail(http2, SPI_GRPC_UNAVAILABLE, "the server dropped the connection (%s%s%.*s)",
             nghttp2_http2_strerror(goaway->error_code), goaway->opaque_data_len ? ": " : "",
             (int)goaway->opaque_data_len,
             goaway->opaque_data_len ? (const char *)goaway->opaque_data : "");
    }
}

static int on_frame_received(nghttp2_session *session, const nghttp2_frame *frame, void *user) {
    (void)session;
    spi_http2 *http2 = user;
    uint8_t type = frame->hd.type;
    spi_call *call = find_live_call(http2, frame->hd.stream_id);
    if (type == NGHTTP2_SETTINGS) {
        http2->greeted = true;
    } else if (type == NGHTTP2_GOAWAY) {
        on_goaway(http2, &frame->goaway);
    } else if (call && type == NGHTTP2_RST_STREAM) {
        spi_response_reset(call, frame->rst_stream.error_code);
    } else if (call && (type == NGHTTP2_HEADERS || type == NGHTTP2_DATA)) {
        spi_response_frame_end(call, frame->hd.flags & NGHTTP2_FLAG_END_STREAM);
    }
    return 0;
}

static int on_frame_sent(nghttp2_session *session, const nghttp2_frame *frame, void *http2) {
    (void)session;
    /* We never say goodbye, so this is nghttp2 objecting to what it has read. */
    if (frame->hd.type == NGHTTP2_GOAWAY) {
        fail_protocol(http2, nghttp2_http2_strerror(frame->goaway.error_code));
    }
    return 0;
}

static void shut_out(spi_call *call) {
    spi_call_fail(call, SPI_GRPC_UNAVAILABLE, "the server is stopping, and takes no new call");
}

static int on_frame_not_sent(nghttp2_session *session, const nghttp2_frame *frame, int cause,
                             void *http2) {
    (void)session;
    spi_call *call = find_live_call(http2, frame->hd.stream_id);
    if (!call || frame->hd.type != NGHTTP2_HEADERS) {
        return 0;
    }
    if (cause == NGHTTP2_ERR_FRAME_SIZE_ERROR) {
        spi_call_fail(call, SPI_GRPC_RESOURCE_EXHAUSTED, "the call's metadata is too large");
    } else if (cause == NGHTTP2_ERR_HEADER_COMP) {
        /* This is how nghttp2 reports that its header compressor found no memory. */
        spi_http2_check(http2, NGHTTP2_ERR_NOMEM);
    } else {
        shut_out(call);
    }
    return 0;
}

/* Trailers and resets have ended their call by now. What is left are streams that nghttp2 closes
 * itself: for a malformed reply, for a GOAWAY that shuts them out, or on its way to reporting that
 * it has no memory, which then ends every call. */
static int on_stream_closed(nghttp2_session *session, int32_t stream, uint32_t code, void *http2) {
    spi_call *call = find_live_call(http2, stream);
    if (call && code != NGHTTP2_REFUSED_STREAM) {
        spi_call_fail(call, SPI_GRPC_INTERNAL, "the reply broke the rules of HTTP/2 (%s)",
                      nghttp2_http2_strerror(code));
    } else if (call && !nghttp2_session_check_request_allowed(session)) {
        shut_out(call);
    }
    return 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is nghttp2's */
static ssize_t on_room_for_data(nghttp2_session *session, int32_t stream, uint8_t *bytes,
                                size_t capacity, uint32_t *flags, nghttp2_data_source *source,
                                void *http2) {
    (void)session, (void)bytes, (void)source;
    const spi_call *call = find_live_call(http2, stream);
    if (!call || (call->outbox.size == 0 && !call->send_closed)) {
        return NGHTTP2_ERR_DEFERRED;
    }
    bool fits = call->outbox.size <= capacity;
    *flags |= NGHTTP2_DATA_FLAG_NO_COPY | (fits && call->send_closed ? NGHTTP2_DATA_FLAG_EOF : 0);
    return (ssize_t)(fits ? call->outbox.size : capacity);
}

/* Follows on_room_for_data at once. Bytes that are consumed stay until the call is given more. */
static int on_data_due(nghttp2_session *session, nghttp2_frame *frame, const uint8_t *header,
                       size_t size, nghttp2_data_source *source, void *user) {
    (void)session, (void)source;
    spi_http2 *http2 = user;
    spi_call *call = find_live_call(http2, frame->hd.stream_id);
    assert(call);
    /* Room for all that the transport may leave, so that no frame allocates once one as large has
     * been sent, however much of it is copied. */
    if (!spi_buffer_append(&http2->unwritten, header, SPI_FRAME_HEADER_SIZE) ||
        !spi_output_borrow(http2->output, call->outbox.bytes, size) ||
        (http2->output->borrowed_count > 0 &&
         !spi_buffer_reserve(&http2->unwritten, spi_output_size(http2->output)))) {
        spi_http2_check(http2, NGHTTP2_ERR_NOMEM);
        return NGHTTP2_ERR_CALLBACK_FAILURE;
    }
    spi_buffer_consume(&call->outbox, size);
    return spi_output_size(http2->output) < WRITE_SIZE ? 0 : NGHTTP2_ERR_PAUSE;
}

/* ---- The connection -------------------------------------------------------------------------- */

static bool create_session(spi_http2 *http2) {
    /* nghttp2 has no way to take these two from our allocator. They do not outlast this call. */
    nghttp2_session_callbacks *callbacks = NULL;
    nghttp2_option *option = NULL;
    bool created = false;
    if (nghttp2_session_callbacks_new(&callbacks) == 0 && nghttp2_option_new(&option) == 0) {
        nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
        nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
        nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, on_frame_received);
        nghttp2_session_callbacks_set_on_frame_send_callback(callbacks, on_frame_sent);
        nghttp2_session_callbacks_set_on_frame_not_send_callback(callbacks, on_frame_not_sent);
        nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, on_stream_closed);
        nghttp2_session_callbacks_set_send_data_callback(callbacks, on_data_due);
        nghttp2_option_set_no_auto_window_update(option, 1);
        http2->memory.allocator = http2->allocator;
        nghttp2_mem memory = spi_http2_memory_hooks(&http2->memory);
        nghttp2_session *session = NULL; /* left dangling when its making fails */
        created = nghttp2_session_client_new3(&session, callbacks, http2, option, &memory) == 0;
        http2->session = created ? session : NULL;
    }
    nghttp2_option_del(option);
    nghttp2_session_callbacks_del(callbacks);
    return created;
}

bool spi_http2_init(spi_http2 *http2, const spi_address *address, const spi_allocator *allocator) {
    static const nghttp2_settings_entry settings[] = {
        {NGHTTP2_SETTINGS_ENABLE_PUSH, 0},
        {NGHTTP2_SETTINGS_INITIAL_WINDOW_SIZE, SPI_HTTP2_STREAM_WINDOW},
        {NGHTTP2_SETTINGS_MAX_FRAME_SIZE, MAX_FRAME_SIZE},
    };
    *http2 = (spi_http2){.allocator = allocator, .unwritten.allocator = allocator};
    spi_address_format(address, http2->address);
    http2->authority = address->is_unix ? "localhost" : http2->address;
    return create_session(http2) &&
           nghttp2_submit_settings(http2->session, 0, settings, SPI_COUNT(settings)) == 0 &&
           nghttp2_session_set_local_window_size(http2->session, 0, 0,
                                                 SPI_HTTP2_CONNECTION_WINDOW) == 0;
}

void spi_http2_free(spi_http2 *http2) {
    http2->failed = true; /* so that no call bothers to cancel its stream */
    while (http2->calls) {
        spi_call_free(http2->calls);
    }
    nghttp2_session_del(http2->session);
    spi_http2_memory_free(&http2->memory);
    spi_buffer_free(&http2->unwritten);
}

int32_t spi_http2_request(spi_http2 *http2, const nghttp2_nv *headers, size_t count) {
    const nghttp2_data_provider provider = {.read_callback = on_room_for_data};
    return nghttp2_submit_request(http2->session, NULL, headers, count, &provider, NULL);
}

void spi_http2_receive(spi_http2 *http2, const uint8_t *bytes, size_t size) {
    if (!http2->failed) {
        spi_http2_check(http2, nghttp2_session_mem_recv(http2->session, bytes, size));
    }
}

void spi_http2_produce(spi_http2 *http2, spi_output *output) {
    assert(output->copied == &http2->unwritten);
    http2->output = output;
    while (!http2->failed && spi_output_size(output) < WRITE_SIZE) {
        const uint8_t *frame = NULL;
        ssize_t size = nghttp2_session_mem_send(http2->session, &frame);
        if (size <= 0) {
            spi_http2_check(http2, size);
            break;
        }
        if (!spi_buffer_append(&http2->unwritten, frame, (size_t)size)) {
            spi_http2_check(http2, NGHTTP2_ERR_NOMEM);
        }
    }
    http2->output = NULL;
    if (!http2->failed && !nghttp2_session_want_read(http2->session) &&
        !nghttp2_session_want_write(http2->session)) {
        fail(http2, SPI_GRPC_UNAVAILABLE, "the server is stopping, and has ended the connection");
    }
}

bool spi_http2_wants_to_write(const spi_http2 *http2) {
    return !http2->failed &&
           (http2->unwritten.size > 0 || nghttp2_session_want_write(http2->session));
}
