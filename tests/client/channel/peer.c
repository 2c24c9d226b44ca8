#include "tests/client/channel/peer.h"

#include <stdio.h>

#include "client/channel/transport.h"
#include "net/grpc/framing.h"
#include "tests/support/test.h"

static size_t take(spi_buffer *buffer, uint8_t *bytes, size_t capacity) {
    size_t size = buffer->size < capacity ? buffer->size : capacity;
    if (size > 0) {
        memcpy(bytes, buffer->bytes, size);
        spi_buffer_consume(buffer, size);
    }
    return size;
}

/* ---- The transport --------------------------------------------------------------------------- */

static size_t some_of(test_peer *peer, size_t size) {
    peer->moved = true;
    return 1 + random_below(&peer->random, (uint32_t)size);
}

static ssize_t client_read(void *self, uint8_t *bytes, size_t capacity, spi_error *error) {
    test_peer *peer = self;
    size_t size = peer->to_client.size < capacity ? peer->to_client.size : capacity;
    if (size == 0 && peer->hung_up) {
        spi_fail(error, "the peer hung up");
        return -1;
    }
    return size ? (ssize_t)take(&peer->to_client, bytes, some_of(peer, size)) : 0;
}

static void decrypt(test_peer *peer, const uint8_t *bytes, size_t size) {
    uint8_t plain[SPI_TLS_RECORD_SIZE];
    for (ssize_t count = 1; count > 0 && spi_tls_get_state(peer->tls) <= SPI_TLS_OPEN;) {
        count =
            spi_tls_decrypt(peer->tls, &bytes, &size, plain, sizeof plain, &peer->to_client, NULL);
        ck_assert(count <= 0 ||
                  nghttp2_session_mem_recv(peer->session, plain, (size_t)count) == count);
    }
}

static ssize_t client_write(void *self, const uint8_t *bytes, size_t size, spi_error *error) {
    test_peer *peer = self;
    if (peer->deaf) {
        spi_fail(error, "the peer is deaf");
        return -1;
    }
    if (peer->blocked) {
        return 0;
    }
    size = some_of(peer, size);
    if (!peer->tls) {
        return nghttp2_session_mem_recv(peer->session, bytes, size);
    }
    decrypt(peer, bytes, size);
    return (ssize_t)size;
}

static ssize_t client_write_pieces(void *self, const struct iovec *pieces, size_t count,
                                   spi_error *error) {
    spi_buffer joined = {0};
    for (size_t i = 0; i < count; i++) {
        ck_assert(spi_buffer_append(&joined, pieces[i].iov_base, pieces[i].iov_len));
    }
    ssize_t size = client_write(self, joined.bytes, joined.size, error);
    spi_buffer_free(&joined);
    return size;
}

static struct pollfd client_pollfd(const void *self, bool wants_to_write) {
    (void)self;
    return (struct pollfd){.fd = -1, .events = wants_to_write ? POLLOUT : 0};
}

static void client_close(void *self) {
    ((test_peer *)self)->deaf = true;
}

/* ---- The server ------------------------------------------------------------------------------ */

static int on_header(nghttp2_session *session, const nghttp2_frame *frame, const uint8_t *name,
                     size_t name_length, const uint8_t *value, size_t value_length, uint8_t flags,
                     void *self) {
    (void)session, (void)name_length, (void)value_length;
    test_peer *peer = self;
    if (flags & NGHTTP2_NV_FLAG_NO_INDEX) {
        (void)snprintf(peer->never_indexed, sizeof peer->never_indexed, "%s", name);
    }
    size_t used = peer->stream == frame->hd.stream_id ? strlen(peer->headers) : 0;
    peer->stream = frame->hd.stream_id;
    (void)snprintf(peer->headers + used, sizeof peer->headers - used, "%s: %s\n", name, value);
    return 0;
}

static int on_data(nghttp2_session *session, uint8_t flags, int32_t stream, const uint8_t *bytes,
                   size_t size, void *self) {
    (void)session, (void)flags, (void)stream;
    ck_assert(spi_buffer_append(&((test_peer *)self)->received, bytes, size));
    return 0;
}

static int on_frame(nghttp2_session *session, const nghttp2_frame *frame, void *self) {
    (void)session;
    test_peer *peer = self;
    if (frame->hd.type == NGHTTP2_DATA) {
        peer->request_ended = frame->hd.flags & NGHTTP2_FLAG_END_STREAM;
    } else if (frame->hd.type == NGHTTP2_RST_STREAM) {
        peer->cancellations += frame->rst_stream.error_code == NGHTTP2_CANCEL;
    }
    return 0;
}

static ssize_t on_room(nghttp2_session *session, int32_t stream, uint8_t *bytes, size_t capacity,
                       uint32_t *flags, nghttp2_data_source *source, void *self) {
    (void)session, (void)stream, (void)source;
    test_peer *peer = self;
    size_t size = take(&peer->unsent, bytes, capacity);
    *flags = peer->unsent.size == 0 ? NGHTTP2_DATA_FLAG_EOF : 0;
    return (ssize_t)size;
}

void peer_open(test_peer *peer) {
    nghttp2_session_callbacks *callbacks = NULL;
    ck_assert_int_eq(nghttp2_session_callbacks_new(&callbacks), 0);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, on_frame);
    ck_assert_int_eq(nghttp2_session_server_new(&peer->session, callbacks, peer), 0);
    nghttp2_session_callbacks_del(callbacks);
    ck_assert_int_eq(nghttp2_submit_settings(peer->session, 0, NULL, 0), 0);

    peer->allocator = heap_allocator(&peer->heap);
    peer->channel = spi_channel_open(&(spi_channel_options){
        .address = peer->address ? peer->address : PEER_ADDRESS,
        .dialer = peer->dialer,
        .allocator = &peer->allocator,
        .transport = &(spi_transport){client_read, client_write, client_pollfd, client_close, peer,
                                      client_write_pieces},
    });
    if (peer->channel) {
        const spi_metadata world = {"sixphase-world", "arena"};
        peer->call = spi_call_start(peer->channel, "/test/Call", &world, 1);
        peer_settle(peer);
    }
}

void peer_close(test_peer *peer) {
    spi_channel_close(peer->channel);
    ck_assert_uint_eq(peer->heap.live, 0);
    spi_tls_free(peer->tls);
    nghttp2_session_del(peer->session);
    spi_buffer_free(&peer->to_client);
    spi_buffer_free(&peer->received);
    spi_buffer_free(&peer->unsent);
}

void peer_settle(test_peer *peer) {
    do {
        peer->moved = false;
        const uint8_t *frame = NULL;
        ssize_t size = 0;
        bool can_speak =
            !peer->silent && (!peer->tls || spi_tls_get_state(peer->tls) == SPI_TLS_OPEN);
        while (can_speak && (size = nghttp2_session_mem_send(peer->session, &frame)) > 0) {
            ck_assert(peer->tls
                          ? spi_tls_encrypt(peer->tls, frame, (size_t)size, &peer->to_client, NULL)
                          : spi_buffer_append(&peer->to_client, frame, (size_t)size));
        }
        spi_channel_pump(peer->channel);
    } while (peer->moved);
}

void peer_headers(test_peer *peer, bool last, const char *const *pairs) {
    nghttp2_nv headers[8];
    size_t count = 0;
    for (; *pairs; pairs += 2) {
        headers[count++] = (nghttp2_nv){(uint8_t *)pairs[0], (uint8_t *)pairs[1], strlen(pairs[0]),
                                        strlen(pairs[1]), 0};
    }
    nghttp2_submit_headers(peer->session, last ? NGHTTP2_FLAG_END_STREAM : 0, peer->stream, NULL,
                           headers, count, NULL);
    peer_settle(peer);
}

void peer_accept(test_peer *peer) {
    peer_headers(peer, false, PAIRS(":status", "200", "content-type", "application/grpc"));
}

void peer_data(test_peer *peer, bool last, const void *bytes, size_t size) {
    ck_assert(spi_buffer_append(&peer->unsent, bytes, size));
    /* Refused while earlier DATA wait, which then carry these too. */
    nghttp2_submit_data(peer->session, last ? NGHTTP2_FLAG_END_STREAM : 0, peer->stream,
                        &(nghttp2_data_provider){.read_callback = on_room});
    peer_settle(peer);
}

void peer_message(test_peer *peer, const void *bytes, size_t size) {
    uint8_t prefix[SPI_GRPC_PREFIX_SIZE];
    spi_grpc_write_prefix(prefix, (uint32_t)size);
    ck_assert(spi_buffer_append(&peer->unsent, prefix, sizeof prefix));
    peer_data(peer, false, bytes, size);
}

void assert_receives(spi_call *call, const char *text) {
    const uint8_t *bytes = NULL;
    size_t size = 0;
    ck_assert(spi_call_receive(call, &bytes, &size));
    ck_assert_uint_eq(size, strlen(text));
    ck_assert(memcmp(bytes, text, size) == 0);
}

void assert_ended(const spi_call *call, spi_grpc_code code, const char *part) {
    const spi_call_status *status = spi_call_get_status(call);
    ck_assert_ptr_nonnull(status);
    assert_contains(status->error.message, part);
    ck_assert_str_eq(spi_grpc_code_name(status->code), spi_grpc_code_name(code));
}
