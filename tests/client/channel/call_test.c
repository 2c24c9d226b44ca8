/* Calls that go well, and what they cost. */
#include <stdlib.h>

#include "net/grpc/framing.h"
#include "tests/client/channel/peer.h"
#include "tests/support/test.h"

TEST(a_request_has_the_headers_of_grpc_and_its_metadata) {
    test_peer peer = {0};
    peer_open(&peer);
    ck_assert(spi_channel_is_connected(peer.channel));
    ck_assert_str_eq(peer.headers, ":method: POST\n:scheme: http\n:path: /test/Call\n"
                                   ":authority: " PEER_ADDRESS "\nte: trailers\n"
                                   "content-type: application/grpc\n"
                                   "user-agent: sixphase/" SPI_VERSION "\nsixphase-world: arena\n");
    peer_close(&peer);
}

TEST_EACH(messages_go_both_ways_and_the_status_comes_last, 10) {
    test_peer peer = {.random = {(uint64_t)_i}};
    peer_open(&peer);
    memcpy(spi_call_reserve(peer.call, 100), "tick", 4);
    spi_call_commit(peer.call, 4);
    ck_assert_ptr_nonnull(spi_call_reserve(peer.call, 100));
    ck_assert(spi_call_send(peer.call, NULL, 0));
    peer_accept(&peer);
    ck_assert_uint_eq(peer.received.size, 14);
    ck_assert_mem_eq(peer.received.bytes, "\0\0\0\0\4tick\0\0\0\0\0", 14);
    ck_assert(!peer.request_ended);

    spi_call_close_send(peer.call);
    peer_data(&peer, false, "\0\0\0\0\3one\0\0\0\0\0\0\0\0\0\3t", 19);
    peer_data(&peer, false, "wo", 2);
    peer_headers(&peer, true, PAIRS("grpc-status", "0"));
    ck_assert(peer.request_ended);
    assert_receives(peer.call, "one");
    assert_receives(peer.call, "");
    ck_assert_ptr_null(spi_call_get_status(peer.call));
    assert_receives(peer.call, "two");
    assert_ended(peer.call, SPI_GRPC_OK, "");
    ck_assert_int_eq(peer.cancellations, 0);
    peer_close(&peer);
}

static void add_framed(spi_buffer *messages, size_t size, test_random *random) {
    uint8_t *prefix = spi_buffer_reserve(messages, SPI_GRPC_PREFIX_SIZE + size);
    ck_assert_ptr_nonnull(prefix);
    spi_grpc_write_prefix(prefix, (uint32_t)size);
    for (size_t i = 0; i < size; i++) {
        prefix[SPI_GRPC_PREFIX_SIZE + i] = (uint8_t)random_bits(random);
    }
    messages->size += SPI_GRPC_PREFIX_SIZE + size;
}

/* The buffer is written again at once, so a byte that was still borrowed would arrive spoiled. */
TEST_EACH(framed_messages_arrive_intact_however_little_the_transport_takes, 4) {
    test_peer peer = {.random = {(uint64_t)_i}};
    peer_open(&peer);
    spi_buffer messages = {.allocator = &peer.allocator};
    spi_buffer sent = {0};
    for (int round = 0; round < 40; round++) {
        add_framed(&messages, random_below(&peer.random, round % 8 ? 20000 : 200000), &peer.random);
        size_t size = messages.size;
        if (random_below(&peer.random, 4) == 0) { /* one that stays behind */
            add_framed(&messages, 3, &peer.random);
        }
        size_t left = messages.size - size;
        ck_assert(spi_buffer_append(&sent, messages.bytes, size));
        ck_assert(spi_call_send_framed(peer.call, &messages, size));
        ck_assert_uint_eq(messages.size, left);
        peer.blocked = random_below(&peer.random, 3) == 0;
        peer_settle(&peer);
    }
    peer.blocked = false;
    peer_settle(&peer);
    ck_assert(peer.received.size == sent.size &&
              !memcmp(peer.received.bytes, sent.bytes, sent.size));
    spi_buffer_free(&sent);
    spi_buffer_free(&messages);
    peer_close(&peer);
}

TEST(unsent_bytes_are_counted_until_the_transport_takes_them) {
    static const uint8_t tick[300000];
    test_peer peer = {0};
    peer_open(&peer);
    ck_assert_int_eq(spi_channel_pollfd(peer.channel).events, 0);
    peer.blocked = true;
    ck_assert(spi_call_send(peer.call, tick, sizeof tick));
    ck_assert_uint_eq(spi_call_unsent(peer.call), sizeof tick + SPI_GRPC_PREFIX_SIZE);
    ck_assert_int_eq(spi_channel_pollfd(peer.channel).events, POLLOUT);
    peer_settle(&peer);
    ck_assert_uint_gt(spi_call_unsent(peer.call), sizeof tick);
    peer.blocked = false;
    peer_settle(&peer);
    ck_assert_uint_eq(spi_call_unsent(peer.call), 0);
    ck_assert_uint_eq(peer.received.size, sizeof tick + SPI_GRPC_PREFIX_SIZE);
    ck_assert_int_eq(spi_channel_pollfd(peer.channel).events, 0);
    peer_close(&peer);
}

TEST(the_largest_reply_comes_whole_through_big_windows) {
    test_peer peer = {0};
    peer_open(&peer);
    ck_assert_int_eq(nghttp2_session_get_stream_remote_window_size(peer.session, 1), 4 << 20);
    ck_assert_int_eq(nghttp2_session_get_remote_window_size(peer.session), 16 << 20);
    char *reply = calloc(SPI_CHANNEL_MAX_REPLY + 1, 1);
    memset(reply, 'r', SPI_CHANNEL_MAX_REPLY);
    peer_accept(&peer);
    peer_message(&peer, reply, SPI_CHANNEL_MAX_REPLY);
    assert_receives(peer.call, reply);
    free(reply);
    peer_close(&peer);
}

TEST(a_call_that_is_not_read_holds_the_server_back_and_loses_nothing) {
    enum {
        REPLIES = 12
    };
    static const uint8_t reply[1 << 20];
    test_peer peer = {0};
    peer_open(&peer);
    peer_accept(&peer);
    for (int i = 0; i < REPLIES; i++) {
        peer_message(&peer, reply, sizeof reply);
    }
    ck_assert_uint_ge(peer.unsent.size, (REPLIES - 8) * sizeof reply);
    const uint8_t *bytes = NULL;
    size_t size = 0;
    int count = 0;
    for (; spi_call_receive(peer.call, &bytes, &size); count++) {
        peer_settle(&peer);
    }
    ck_assert_int_eq(count, REPLIES);
    peer_close(&peer);
}

TEST(freeing_a_call_cancels_it_and_leaves_the_others) {
    test_peer peer = {0};
    peer_open(&peer);
    spi_call_free(spi_call_start(peer.channel, "/test/NeverSent", NULL, 0));
    spi_call *other = spi_call_start(peer.channel, "/test/Other", NULL, 0);
    ck_assert(spi_call_send(peer.call, "dropped", 7));
    spi_call_free(peer.call);
    peer_settle(&peer);
    ck_assert_int_eq(peer.cancellations, 1);
    ck_assert_uint_eq(peer.received.size, 0);
    peer_accept(&peer);
    peer_message(&peer, "mine", 4);
    assert_receives(other, "mine");
    peer_close(&peer);
}

TEST(a_steady_frame_allocates_nothing) {
    test_peer peer = {0};
    peer_open(&peer);
    peer_accept(&peer);
    size_t warm = 0;
    for (int frame = 0; frame < 200; frame++) {
        warm = frame == 50 ? peer.heap.allocations : warm;
        ck_assert(spi_call_send(peer.call, "tick", 4));
        peer_message(&peer, "reply", 5);
        assert_receives(peer.call, "reply");
    }
    ck_assert_uint_eq(peer.heap.allocations, warm);
    peer_close(&peer);
}

static void converse(test_peer *peer) {
    static const uint8_t large[40000];
    if (!spi_call_send(peer->call, large, sizeof large)) {
        return;
    }
    spi_call_close_send(peer->call);
    peer_accept(peer);
    peer_message(peer, large, sizeof large);
    peer_headers(peer, true, PAIRS("grpc-status", "0", "grpc-message", "done"));
    const uint8_t *bytes = NULL;
    size_t size = 0;
    bool received = spi_call_receive(peer->call, &bytes, &size);
    if (heap_failed(&peer->heap) && spi_call_get_status(peer->call)->code != SPI_GRPC_OK) {
        assert_ended(peer->call, SPI_GRPC_RESOURCE_EXHAUSTED, "out of memory");
    } else {
        ck_assert(received && size == sizeof large);
        assert_ended(peer->call, SPI_GRPC_OK, "done");
    }
}

TEST(any_allocation_may_fail) {
    bool failed = true;
    for (size_t fail_at = 1; failed; fail_at++) {
        test_peer peer = {.heap.fail_at = fail_at};
        peer_open(&peer);
        if (peer.call) {
            converse(&peer);
        }
        failed = heap_failed(&peer.heap);
        ck_assert(failed || peer.call);
        peer_close(&peer);
    }
}
