#include "tests/server/services/peer.h"

#include "tests/support/test.h"

test_peer peer_call(const test_server *server, const char *method, const char *world) {
    test_peer peer = {spi_channel_open(&(spi_channel_options){.address = server->address})};
    ck_assert_ptr_nonnull(peer.channel);
    spi_metadata metadata = {"sixphase-world", world};
    peer.call = spi_call_start(peer.channel, method, &metadata, world ? 1 : 0);
    ck_assert_ptr_nonnull(peer.call);
    return peer;
}

test_peer peer_stream(const test_server *server, const char *world) {
    return peer_call(server, "/sixphase.v1.Analyzer/Stream", world);
}

void peer_close(test_peer *peer) {
    protobuf_c_message_free_unpacked(peer->received, NULL);
    spi_channel_close(peer->channel);
    *peer = (test_peer){0};
}

void peer_send(test_peer *peer, const void *message) {
    uint8_t *room = spi_call_reserve(peer->call, protobuf_c_message_get_packed_size(message));
    ck_assert_ptr_nonnull(room);
    spi_call_commit(peer->call, protobuf_c_message_pack(message, room));
}

/* Returns NULL with a message, or else the call's end. */
static const spi_call_status *wait_for_news(test_peer *peer, const uint8_t **bytes, size_t *size) {
    while (!spi_call_receive(peer->call, bytes, size)) {
        if (spi_call_get_status(peer->call)) {
            return spi_call_get_status(peer->call);
        }
        spi_channel_wait(peer->channel, -1);
    }
    return NULL;
}

const void *peer_receive(test_peer *peer, const ProtobufCMessageDescriptor *type) {
    const uint8_t *bytes = NULL;
    size_t size = 0;
    const spi_call_status *status = wait_for_news(peer, &bytes, &size);
    if (status) {
        ck_abort_msg("the call ended with %d: %s", status->code, status->error.message);
    }
    return replace_message(&peer->received, type, bytes, size);
}

const tick_reply *peer_tick(test_peer *peer, const Sixphase__V1__Tick *tick) {
    peer_send(peer, tick);
    return peer_receive(peer, &sixphase__v1__tick_reply__descriptor);
}

const spi_call_status *peer_await_end(test_peer *peer) {
    const uint8_t *bytes = NULL;
    size_t size = 0;
    const spi_call_status *status = wait_for_news(peer, &bytes, &size);
    ck_assert_ptr_nonnull(status);
    return status;
}

void peer_expect_end(test_peer *peer, spi_grpc_code code, const char *words) {
    const spi_call_status *status = peer_await_end(peer);
    assert_contains(status->error.message, words);
    ck_assert_int_eq(status->code, code);
    ck_assert(status->from_server);
    peer_close(peer);
}

test_peer live_world(test_peer peer) {
    peer_tick(&peer, TICK(PROFILES(arm_profile), COMMANDS(OPEN(1, .profile = "arm"))));
    return peer;
}
