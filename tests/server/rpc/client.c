#include "tests/server/rpc/client.h"

#include <stdio.h>
#include <stdlib.h>

#include "net/grpc/framing.h"
#include "tests/support/test.h"

static void note_frame(test_call *call, char letter) {
    size_t length = strlen(call->frames);
    if (letter != 'D' || call->frames[length - 1] != 'D') {
        call->frames[length] = letter;
    }
}

static int on_frame(nghttp2_session *http2, const nghttp2_frame *frame, void *user) {
    test_client *client = user;
    test_call *call = nghttp2_session_get_stream_user_data(http2, frame->hd.stream_id);
    uint8_t type = frame->hd.type;
    if (type == NGHTTP2_GOAWAY) {
        client->goaways[client->goaway_count++] = frame->goaway.last_stream_id;
    } else if (type == NGHTTP2_PING && (frame->hd.flags & NGHTTP2_FLAG_ACK)) {
        client->pings_answered++;
    } else if (call && type == NGHTTP2_RST_STREAM) {
        note_frame(call, 'R');
        call->reset_code = frame->rst_stream.error_code;
    } else if (call && (type == NGHTTP2_HEADERS || type == NGHTTP2_DATA)) {
        note_frame(call, type == NGHTTP2_DATA ? 'D' : 'H');
        if (frame->hd.flags & NGHTTP2_FLAG_END_STREAM) {
            note_frame(call, '.');
        }
    }
    return 0;
}

static int on_header(nghttp2_session *http2, const nghttp2_frame *frame, const uint8_t *name,
                     size_t name_size, const uint8_t *value, size_t value_size, uint8_t flags,
                     void *user) {
    (void)name_size, (void)value_size, (void)flags, (void)user;
    test_call *call = nghttp2_session_get_stream_user_data(http2, frame->hd.stream_id);
    size_t used = strlen(call->headers);
    snprintf(call->headers + used, sizeof call->headers - used, "%s: %s\n", name, value);
    return 0;
}

static int on_data(nghttp2_session *http2, uint8_t flags, int32_t id, const uint8_t *bytes,
                   size_t size, void *user) {
    (void)flags, (void)user;
    test_call *call = nghttp2_session_get_stream_user_data(http2, id);
    if (!spi_buffer_append(&call->body, bytes, size)) {
        return NGHTTP2_ERR_CALLBACK_FAILURE;
    }
    return call->not_reading ? nghttp2_session_consume_connection(http2, size)
                             : nghttp2_session_consume(http2, id, size);
}

static ssize_t read_unsent(nghttp2_session *http2, int32_t id, uint8_t *room, size_t capacity,
                           uint32_t *flags, nghttp2_data_source *source, void *user) {
    (void)http2, (void)id, (void)user;
    test_call *call = source->ptr;
    size_t size = call->unsent.size < capacity ? call->unsent.size : capacity;
    if (size > 0) {
        memcpy(room, call->unsent.bytes, size);
        spi_buffer_consume(&call->unsent, size);
    }
    if (call->half_closed && call->unsent.size == 0) {
        *flags |= NGHTTP2_DATA_FLAG_EOF;
    } else if (size == 0) {
        return NGHTTP2_ERR_DEFERRED;
    }
    return (ssize_t)size;
}

void client_open(test_client *client) {
    *client = (test_client){0};
    nghttp2_session_callbacks *callbacks = NULL;
    nghttp2_option *option = NULL;
    ck_assert(nghttp2_session_callbacks_new(&callbacks) == 0 && nghttp2_option_new(&option) == 0);
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, on_frame);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
    nghttp2_option_set_no_auto_window_update(option, 1);
    ck_assert_int_eq(nghttp2_session_client_new2(&client->http2, callbacks, client, option), 0);
    nghttp2_option_del(option);
    nghttp2_session_callbacks_del(callbacks);
    ck_assert_int_eq(nghttp2_submit_settings(client->http2, NGHTTP2_FLAG_NONE, NULL, 0), 0);
}

void client_close(test_client *client) {
    nghttp2_session_del(client->http2);
    for (size_t i = 0; i < client->call_count; i++) {
        spi_buffer_free(&client->calls[i].unsent);
        spi_buffer_free(&client->calls[i].body);
    }
}

static nghttp2_nv header(const char *name, const char *value) {
    return (nghttp2_nv){(uint8_t *)name, (uint8_t *)value, strlen(name), strlen(value)};
}

test_call *client_call_with(test_client *client, const char *path, const char *name,
                            const char *value) {
    nghttp2_nv headers[7] = {
        header(":method", "POST"), header(":scheme", "http"),
        header(":path", path),     header(":authority", "test"),
        header("te", "trailers"),  header("content-type", "application/grpc"),
    };
    size_t count = 6;
    if (name) {
        size_t at = 0;
        while (at < count && strcmp((const char *)headers[at].name, name) != 0) {
            at++;
        }
        headers[at] = header(name, value);
        count += at == count;
    }
    ck_assert_uint_lt(client->call_count, SPI_COUNT(client->calls));
    test_call *call = &client->calls[client->call_count++];
    nghttp2_data_provider body = {.source.ptr = call, .read_callback = read_unsent};
    call->http2 = client->http2;
    call->id = nghttp2_submit_request(client->http2, NULL, headers, count, &body, call);
    ck_assert_int_gt(call->id, 0);
    return call;
}

test_call *client_call(test_client *client, const char *path) {
    return client_call_with(client, path, NULL, NULL);
}

void client_send(test_client *client, spi_buffer *output) {
    const uint8_t *bytes = NULL;
    ssize_t size = 0;
    while ((size = nghttp2_session_mem_send(client->http2, &bytes)) > 0) {
        ck_assert(spi_buffer_append(output, bytes, (size_t)size));
    }
}

void client_receive(test_client *client, const uint8_t *bytes, size_t size) {
    if (size > 0) {
        ck_assert_int_eq(nghttp2_session_mem_recv(client->http2, bytes, size), (ssize_t)size);
    }
}

void call_write(test_call *call, const void *bytes, size_t size) {
    ck_assert(spi_buffer_append(&call->unsent, bytes, size));
    nghttp2_session_resume_data(call->http2, call->id);
}

void call_say(test_call *call, const char *message) {
    uint8_t prefix[SPI_GRPC_PREFIX_SIZE];
    spi_grpc_write_prefix(prefix, (uint32_t)strlen(message));
    call_write(call, prefix, sizeof prefix);
    call_write(call, message, strlen(message));
}

void call_say_filler(test_call *call, size_t size) {
    char *message = calloc(size + 1, 1);
    ck_assert_ptr_nonnull(message);
    call_say(call, memset(message, 'x', size));
    free(message);
}

void call_half_close(test_call *call) {
    call->half_closed = true;
    nghttp2_session_resume_data(call->http2, call->id);
}

void call_start_reading(test_call *call) {
    call->not_reading = false;
    ck_assert_int_eq(nghttp2_session_consume_stream(call->http2, call->id, call->body.size), 0);
}

int call_status(const test_call *call) {
    const char *line = strstr(call->headers, "grpc-status: ");
    return line ? (int)strtol(line + strlen("grpc-status: "), NULL, 10) : -1;
}

void call_expect(test_call *call, const char *message) {
    size_t size = strlen(message);
    ck_assert_uint_ge(call->body.size, SPI_GRPC_PREFIX_SIZE + size);
    ck_assert_uint_eq(call->body.bytes[0], 0);
    ck_assert_uint_eq(spi_grpc_prefix_size(call->body.bytes), size);
    ck_assert_mem_eq(call->body.bytes + SPI_GRPC_PREFIX_SIZE, message, size);
    spi_buffer_consume(&call->body, SPI_GRPC_PREFIX_SIZE + size);
}
