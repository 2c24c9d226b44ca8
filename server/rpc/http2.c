/* nghttp2's settings and callbacks. */
#include <string.h>

#include "server/rpc/internal.h"

enum {
    /* HTTP/2's own 64 KiB would make a large tick wait for several round trips. */
    STREAM_WINDOW = 1 << 20,
    CONNECTION_WINDOW = 4 << 20,

    /* A message within one frame need not be copied. */
    MAX_FRAME_SIZE = STREAM_WINDOW,

    MAX_CALLS = 1024,

    /* Frames that may wait for a client that reads nothing. Below this, any pinging is fine. */
    MAX_WAITING_FRAMES = 16 * MAX_CALLS,
};

static const uint8_t WARNING_PING[8] = "stopping";

static spi_rpc_call *call_of(nghttp2_session *http2, int32_t stream_id) {
    return nghttp2_session_get_stream_user_data(http2, stream_id);
}

static bool opens_request(const nghttp2_frame *frame) {
    return frame->hd.type == NGHTTP2_HEADERS && frame->headers.cat == NGHTTP2_HCAT_REQUEST;
}

static bool ends_stream(const nghttp2_frame *frame) {
    return (frame->hd.type == NGHTTP2_HEADERS || frame->hd.type == NGHTTP2_DATA) &&
           (frame->hd.flags & NGHTTP2_FLAG_END_STREAM);
}

static bool answers_warning(const nghttp2_frame *frame) {
    return frame->hd.type == NGHTTP2_PING && (frame->hd.flags & NGHTTP2_FLAG_ACK) &&
           memcmp(frame->ping.opaque_data, WARNING_PING, sizeof WARNING_PING) == 0;
}

/* What a callback returns, so that nghttp2 stops at once after a fatal error. */
static int verdict(const spi_rpc_connection *connection) {
    return connection->phase == SPI_RPC_ABANDONED ? NGHTTP2_ERR_CALLBACK_FAILURE : 0;
}

static void end_run(spi_rpc_connection *connection) {
    spi_rpc_run run = connection->run;
    if (run.call) {
        connection->run.call = NULL;
        spi_rpc_call_receive(run.call, run.bytes, run.size);
    }
}

/* Most clients cut a message into frames of 16 KiB, whatever we allow. Moving the later ones over
 * the headers between them is cheaper than copying all into a buffer of the call's. */
static void add_to_run(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    spi_rpc_run *run = &call->connection->run;
    if (run->call == call) {
        memmove(run->bytes + run->size, bytes, size);
        run->size += size;
    } else {
        end_run(call->connection);
        /* These are the bytes that spi_rpc_http2_receive was given, which are not constant. */
        *run = (spi_rpc_run){call, (uint8_t *)bytes, size};
    }
}

static int on_begin_frame(nghttp2_session *http2, const nghttp2_frame_hd *header, void *user) {
    spi_rpc_connection *connection = user;
    if (header->type != NGHTTP2_DATA) {
        end_run(connection);
    }
    if (nghttp2_session_get_outbound_queue_size(http2) > MAX_WAITING_FRAMES) {
        spi_rpc_connection_report(connection, SPI_RPC_DROP_NOT_READING);
        return NGHTTP2_ERR_CALLBACK_FAILURE;
    }
    return verdict(connection);
}

static int on_begin_headers(nghttp2_session *http2, const nghttp2_frame *frame, void *user) {
    if (!opens_request(frame)) {
        return 0;
    }
    spi_rpc_call *call = spi_rpc_call_create(user, frame->hd.stream_id);
    if (!call) {
        return NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
    }
    spi_rpc_call_await_rest(call);
    return nghttp2_session_set_stream_user_data(http2, frame->hd.stream_id, call);
}

static int on_header(nghttp2_session *http2, const nghttp2_frame *frame, const uint8_t *name,
                     size_t name_size, const uint8_t *value, size_t value_size, uint8_t flags,
                     void *user) {
    (void)flags;
    spi_rpc_call *call = call_of(http2, frame->hd.stream_id);
    if (call && opens_request(frame)) {
        spi_rpc_call_add_header(call, name, name_size, value, value_size);
    }
    return verdict(user);
}

static int on_data(nghttp2_session *http2, uint8_t flags, int32_t stream_id, const uint8_t *bytes,
                   size_t size, void *user) {
    (void)flags;
    /* Only the stream's window closes on a call that is held back, so its neighbours go on. */
    spi_rpc_connection_check(user, nghttp2_session_consume_connection(http2, size));
    spi_rpc_call *call = call_of(http2, stream_id);
    if (call) {
        add_to_run(call, bytes, size);
    }
    return verdict(user);
}

static int on_frame_received(nghttp2_session *http2, const nghttp2_frame *frame, void *user) {
    spi_rpc_connection *connection = user;
    if (connection->phase == SPI_RPC_GREETING) {
        connection->phase = SPI_RPC_SERVING;
        connection->phase_deadline = SPI_RPC_NEVER;
        spi_rpc_connection_hear(connection);
    }
    if (connection->phase == SPI_RPC_WARNING && answers_warning(frame)) {
        spi_rpc_connection_drain(connection);
    }
    spi_rpc_call *call = call_of(http2, frame->hd.stream_id);
    if (call && opens_request(frame)) {
        spi_rpc_call_start(call);
    }
    if (call && ends_stream(frame)) {
        end_run(connection);
        spi_rpc_call_half_close(call);
    }
    return verdict(connection);
}

static int send_data(nghttp2_session *http2, nghttp2_frame *frame, const uint8_t *header,
                     size_t size, nghttp2_data_source *source, void *user) {
    (void)http2, (void)frame;
    spi_rpc_connection *connection = user;
    spi_output *output = connection->output;
    if (!spi_buffer_append(output->copied, header, SPI_FRAME_HEADER_SIZE) ||
        !spi_rpc_call_take_replies(source->ptr, size, output)) {
        return NGHTTP2_ERR_CALLBACK_FAILURE;
    }
    return spi_output_size(output) < connection->enough ? 0 : NGHTTP2_ERR_PAUSE;
}

/* These two frames are submitted only now because nghttp2 would let them overtake the one that
 * they must follow. */
static int on_frame_sent(nghttp2_session *http2, const nghttp2_frame *frame, void *user) {
    spi_rpc_connection *connection = user;
    int32_t id = frame->hd.stream_id;
    if (frame->hd.type == NGHTTP2_GOAWAY && frame->goaway.error_code != NGHTTP2_NO_ERROR) {
        spi_rpc_connection_report(connection, SPI_RPC_DROP_PROTOCOL);
    } else if (frame->hd.type == NGHTTP2_GOAWAY && connection->phase == SPI_RPC_WARNING) {
        /* Its answer comes after every call that the client started before it saw the warning. */
        spi_rpc_connection_check(connection,
                                 nghttp2_submit_ping(http2, NGHTTP2_FLAG_NONE, WARNING_PING));
    } else if (ends_stream(frame) && nghttp2_session_get_stream_remote_close(http2, id) == 0) {
        spi_rpc_connection_check(
            connection, nghttp2_submit_rst_stream(http2, NGHTTP2_FLAG_NONE, id, NGHTTP2_NO_ERROR));
    }
    return verdict(connection);
}

static int on_stream_closed(nghttp2_session *http2, int32_t stream_id, uint32_t code, void *user) {
    (void)code;
    spi_rpc_call *call = call_of(http2, stream_id);
    if (call) {
        spi_rpc_call_cut_off(call);
    }
    return verdict(user);
}

static bool create(spi_rpc_connection *connection, nghttp2_session_callbacks *callbacks,
                   nghttp2_option *option) {
    nghttp2_session_callbacks_set_on_begin_frame_callback(callbacks, on_begin_frame);
    nghttp2_session_callbacks_set_on_begin_headers_callback(callbacks, on_begin_headers);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, on_frame_received);
    nghttp2_session_callbacks_set_send_data_callback(callbacks, send_data);
    nghttp2_session_callbacks_set_on_frame_send_callback(callbacks, on_frame_sent);
    nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, on_stream_closed);

    nghttp2_option_set_no_auto_window_update(option, 1);
    nghttp2_option_set_no_closed_streams(option, 1);
    nghttp2_option_set_max_outbound_ack(option, MAX_WAITING_FRAMES);

    /* On failure nghttp2 leaves a freed session in its first argument. */
    nghttp2_session *http2 = NULL;
    nghttp2_mem memory = spi_http2_memory_hooks(&connection->http2_memory);
    if (nghttp2_session_server_new3(&http2, callbacks, connection, option, &memory) != 0) {
        return false;
    }
    connection->http2 = http2;
    return true;
}

static bool greet(nghttp2_session *http2) {
    static const nghttp2_settings_entry settings[] = {
        {NGHTTP2_SETTINGS_MAX_CONCURRENT_STREAMS, MAX_CALLS},
        {NGHTTP2_SETTINGS_INITIAL_WINDOW_SIZE, STREAM_WINDOW},
        {NGHTTP2_SETTINGS_MAX_FRAME_SIZE, MAX_FRAME_SIZE},
        {NGHTTP2_SETTINGS_MAX_HEADER_LIST_SIZE, SPI_RPC_MAX_METADATA_SIZE},
    };
    return nghttp2_submit_settings(http2, NGHTTP2_FLAG_NONE, settings, SPI_COUNT(settings)) == 0 &&
           nghttp2_session_set_local_window_size(http2, NGHTTP2_FLAG_NONE, 0, CONNECTION_WINDOW) ==
               0;
}

bool spi_rpc_http2_open(spi_rpc_connection *connection) {
    nghttp2_session_callbacks *callbacks = NULL;
    nghttp2_option *option = NULL;
    bool opened = nghttp2_session_callbacks_new(&callbacks) == 0 &&
                  nghttp2_option_new(&option) == 0 && create(connection, callbacks, option) &&
                  greet(connection->http2);
    nghttp2_option_del(option);
    nghttp2_session_callbacks_del(callbacks);
    return opened;
}

ssize_t spi_rpc_http2_receive(spi_rpc_connection *connection, uint8_t *bytes, size_t size) {
    ssize_t result = nghttp2_session_mem_recv(connection->http2, bytes, size);
    if (result >= 0) {
        end_run(connection);
    }
    connection->run.call = NULL;
    return result;
}
