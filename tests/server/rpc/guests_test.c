#include "tests/server/rpc/pair.h"
#include "tests/server/rpc/site.h"
#include "tests/support/test.h"

typedef enum guest_kind {
    MUTE,
    IDLE,
    CALLING,
    DONE_CALLING,
    GUEST_KINDS,
} guest_kind;

static void open_guest(test_site *site, test_peer *peer, guest_kind kind) {
    uint64_t accepted = spi_rpc_server_statistics(site->server).accepted;
    peer_open(peer, site);
    while (spi_rpc_server_statistics(site->server).accepted == accepted) {
        uv_run(&site->loop, UV_RUN_NOWAIT);
    }
    if (kind == IDLE) {
        ck_assert_int_eq(nghttp2_submit_ping(peer->client.http2, NGHTTP2_FLAG_NONE, NULL), 0);
        RUN_UNTIL(site, peer, peer->client.pings_answered > 0)
    } else if (kind == CALLING) {
        test_call *call = client_call(&peer->client, "/t/Guest");
        call_say(call, "hello");
        RUN_UNTIL(site, peer, call->body.size > 0)
    } else if (kind == DONE_CALLING) {
        test_call *call = start_echo(site, peer);
        call_half_close(call);
        RUN_UNTIL(site, peer, call_status(call) == 0)
    }
}

TEST_EACH(a_newcomer_takes_the_place_of_the_oldest_guest, GUEST_KINDS) {
    test_site site;
    test_peer peers[4];
    site_open(&site, (spi_rpc_options){.max_connections = 3});
    site_listen(&site, "127.0.0.1:0");
    peer_open(&peers[0], &site);
    test_call *kept = start_echo(&site, &peers[0]);
    open_guest(&site, &peers[1], (guest_kind)_i);
    open_guest(&site, &peers[2], (guest_kind)_i);

    peer_open(&peers[3], &site);
    start_echo(&site, &peers[3]);
    RUN_UNTIL(&site, &peers[1], peers[1].hung_up)
    assert_contains(site.last_log, "connection_dropped displaced 127.0.0.1:");
    spi_rpc_statistics counts = spi_rpc_server_statistics(site.server);
    ck_assert(counts.connections == 3 && counts.refused == 0);
    ck_assert_uint_eq(counts.dropped[SPI_RPC_DROP_DISPLACED], 1);

    call_say(kept, "still here");
    RUN_UNTIL(&site, &peers[0], kept->body.size > 0)
    call_expect(kept, "still here");
    for (size_t i = 0; i < SPI_COUNT(peers); i++) {
        peer_close(&peers[i]);
    }
    site_close(&site);
}

TEST(a_guest_that_does_not_read_is_soon_held_back_and_loses_nothing) {
    test_pair pair;
    pair_open(&pair);
    test_call *call = client_call(&pair.client, "/t/Guest");
    call->not_reading = true;
    for (int i = 0; i < 100; i++) {
        call_say_filler(call, 10000);
    }
    pair_settle(&pair);
    ck_assert_uint_lt(pair.service.messages, 40);
    call_start_reading(call);
    pair_settle(&pair);
    ck_assert_uint_eq(pair.service.messages, 100);
    pair_close(&pair);
}
