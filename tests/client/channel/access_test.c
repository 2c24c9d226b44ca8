#include "tests/client/channel/peer.h"
#include "tests/support/certificates.h"
#include "tests/support/test.h"

#define TOKEN "correct-horse"

static spi_dialer *make_dialer(const spi_dialer_options *options) {
    spi_dialer *dialer = NULL;
    ck_assert_int_eq(spi_dialer_create(&dialer, options, NULL), SPI_GRPC_OK);
    return dialer;
}

/* Gives the peer a certificate for `names`, and a dialer that trusts it and has the token. */
static void secure(test_peer *peer, const char *names, const char *server_name) {
    test_certificates files;
    certificates_make_for(&files, names, 1);
    spi_tls_context *context =
        spi_tls_context_for_server(files.certificate_path, files.key_path, NULL);
    peer->tls = spi_tls_accept(context, NULL);
    spi_tls_context_release(context);
    peer->dialer = make_dialer(
        &(spi_dialer_options){.ca_pem = files.ca_pem, .server_name = server_name, .token = TOKEN});
    certificates_remove(&files);
}

static void finish(test_peer *peer) {
    peer_close(peer);
    spi_dialer_free(peer->dialer);
}

TEST(large_messages_cross_tls_both_ways_with_a_token_that_is_never_indexed) {
    static uint8_t large[60000];
    for (size_t i = 0; i < sizeof large; i++) {
        large[i] = (uint8_t)(i % 251);
    }
    test_peer peer = {0};
    secure(&peer, TEST_LOOPBACK_NAMES, NULL);
    peer_open(&peer);
    ck_assert(spi_channel_is_connected(peer.channel));
    assert_contains(peer.headers, ":scheme: https\n");
    assert_contains(peer.headers, "authorization: Bearer " TOKEN "\n");
    ck_assert_str_eq(peer.never_indexed, "authorization");

    peer.blocked = true;
    ck_assert(spi_call_send(peer.call, large, sizeof large));
    peer_settle(&peer);
    ck_assert_uint_gt(spi_call_unsent(peer.call), sizeof large);
    peer.blocked = false;
    peer_accept(&peer);
    ck_assert_uint_eq(spi_call_unsent(peer.call), 0);
    ck_assert_uint_eq(peer.received.size, 5 + sizeof large);
    ck_assert_mem_eq(peer.received.bytes + 5, large, sizeof large);

    peer_message(&peer, large, sizeof large);
    const uint8_t *bytes = NULL;
    size_t size = 0;
    ck_assert(spi_call_receive(peer.call, &bytes, &size));
    ck_assert_uint_eq(size, sizeof large);
    ck_assert_mem_eq(bytes, large, size);
    finish(&peer);
}

TEST(a_server_with_another_name_is_untrusted_and_never_sees_the_token) {
    test_peer peer = {0};
    secure(&peer, "DNS:other.test", NULL);
    peer_open(&peer);
    assert_ended(peer.call, SPI_GRPC_UNAVAILABLE,
                 PEER_ADDRESS ": the server's certificate is not for \"127.0.0.1\"");
    ck_assert_str_eq(peer.headers, "");
    finish(&peer);
}

TEST(a_server_name_replaces_the_host_and_a_hang_up_fails_the_channel) {
    test_peer peer = {0};
    secure(&peer, "DNS:other.test", "other.test");
    peer_open(&peer);
    assert_contains(peer.headers, ":authority: other.test\n");
    spi_channel_give_up_waiting(peer.channel);
    ck_assert_ptr_null(spi_channel_failure(peer.channel));
    peer.hung_up = true;
    peer_settle(&peer);
    ck_assert_ptr_nonnull(spi_channel_failure(peer.channel));
    finish(&peer);
}

TEST(tls_survives_each_allocation_failing) {
    for (size_t fail_at = 1, failed = true; failed; fail_at++) {
        test_peer peer = {.heap.fail_at = fail_at};
        secure(&peer, TEST_LOOPBACK_NAMES, NULL);
        peer_open(&peer);
        failed = heap_failed(&peer.heap);
        ck_assert(failed || spi_channel_is_connected(peer.channel));
        const char *failure = peer.channel ? spi_channel_failure(peer.channel) : NULL;
        ck_assert(!failure || !strstr(failure, "certificate"));
        finish(&peer);
    }
}

static const struct {
    const char *address;
    bool is_local;
} places[] = {
    {"127.0.0.1:1", true}, {"127.9.9.9:1", true},       {"[::1]:1", true},
    {"LOCALHOST:1", true}, {"unix:/a", true},           {"192.0.2.1:1", false},
    {"a.test:1", false},   {"[2001:db8::1]:1", false},  {"localhost.test:1", false},
    {"0.0.0.0:1", false},  {"127.0.0.1.test:1", false},
};

/* Preparing connects to nothing. */
TEST_EACH(a_token_leaves_the_machine_only_under_tls_or_when_that_is_waived, SPI_COUNT(places)) {
    test_certificates files;
    certificates_make(&files);
    const spi_dialer_options ways[] = {
        {.token = TOKEN},
        {.token = TOKEN, .insecure = true},
        {.token = TOKEN, .ca_pem = files.ca_pem},
        {.token = ""},
    };
    for (size_t i = 0; i < SPI_COUNT(ways); i++) {
        spi_dialer *dialer = make_dialer(&ways[i]);
        spi_error error;
        spi_grpc_code code = spi_dialer_check(dialer, places[_i].address, &error);
        bool refused = i == 0 && !places[_i].is_local;
        ck_assert_int_eq(code, refused ? SPI_GRPC_INVALID_ARGUMENT : SPI_GRPC_OK);
        ck_assert(!refused || strstr(error.message, "would cross the network in the clear"));
        spi_dialer_free(dialer);
    }
    certificates_remove(&files);
}

TEST(a_channel_that_was_not_prepared_guards_the_token_too) {
    /* The peer is in memory, whatever its address says. */
    test_peer peer = {.address = "192.0.2.1:1",
                      .dialer = make_dialer(&(spi_dialer_options){.token = TOKEN})};
    peer_open(&peer);
    assert_ended(peer.call, SPI_GRPC_INVALID_ARGUMENT, "in the clear");
    ck_assert_str_eq(peer.headers, "");
    finish(&peer);
}

TEST(a_token_that_no_header_can_carry_is_refused_without_being_shown) {
    spi_dialer *dialer = NULL;
    spi_error error;
    ck_assert_int_eq(spi_dialer_create(&dialer, &(spi_dialer_options){.token = TOKEN "\n"}, &error),
                     SPI_GRPC_INVALID_ARGUMENT);
    ck_assert_ptr_null(dialer);
    assert_contains(error.message, "no space or line break");
    ck_assert_ptr_null(strstr(error.message, TOKEN));
}

TEST(a_dialer_survives_each_allocation_failing) {
    test_heap heap = {0};
    spi_allocator allocator = heap_allocator(&heap);
    do {
        heap = (test_heap){.fail_at = heap.fail_at + 1};
        spi_dialer *dialer = NULL;
        spi_grpc_code code = spi_dialer_create(
            &dialer, &(spi_dialer_options){.token = TOKEN, .allocator = &allocator}, NULL);
        ck_assert_int_eq(code, heap_failed(&heap) ? SPI_GRPC_RESOURCE_EXHAUSTED : SPI_GRPC_OK);
        spi_dialer_free(dialer);
        ck_assert_uint_eq(heap.live, 0);
    } while (heap_failed(&heap));
}
