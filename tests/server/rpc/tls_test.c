#include "tests/server/rpc/site.h"
#include "tests/support/certificates.h"
#include "tests/support/test.h"

/* Gives the server a new identity, and returns a client's context that trusts only that. */
static spi_tls_context *renew(test_site *site) {
    test_certificates files;
    certificates_make(&files);
    spi_tls_context *own = spi_tls_context_for_server(files.certificate_path, files.key_path, NULL);
    spi_tls_context *trust = spi_tls_context_for_client(files.ca_pem, NULL);
    certificates_remove(&files);
    ck_assert(own && trust);
    spi_rpc_server_set_tls(site->server, own);
    return trust;
}

static void peer_open_with(test_peer *peer, const test_site *site, spi_tls_context *trust) {
    peer_open(peer, site);
    peer->tls = spi_tls_connect(trust, "localhost", NULL);
    ck_assert_ptr_nonnull(peer->tls);
}

static spi_tls_context *site_open_with_tls(test_site *site, spi_rpc_options limits) {
    site_open(site, limits);
    site_listen(site, "127.0.0.1:0");
    return renew(site);
}

TEST(a_large_message_goes_both_ways_over_tls_and_closing_says_goodbye) {
    test_site site;
    test_peer peer;
    spi_tls_context *trust = site_open_with_tls(&site, (spi_rpc_options){0});
    peer_open_with(&peer, &site, trust);
    test_call *call = start_echo(&site, &peer);
    call_say_filler(call, 2000000);
    call_half_close(call);
    RUN_UNTIL(&site, &peer, call_status(call) == SPI_GRPC_OK)
    ck_assert_uint_eq(call->body.size, 2000005);
    spi_rpc_server_stop(site.server, NULL, NULL);
    RUN_UNTIL(&site, &peer, peer.hung_up)
    ck_assert_int_eq(spi_tls_get_state(peer.tls), SPI_TLS_CLOSED);
    peer_close(&peer);
    spi_tls_context_release(trust);
    site_close(&site);
}

TEST(a_new_certificate_is_for_new_connections_and_open_ones_go_on) {
    test_site site;
    test_peer peers[3];
    spi_tls_context *old_trust = site_open_with_tls(&site, (spi_rpc_options){0});
    peer_open_with(&peers[0], &site, old_trust);
    test_call *call = start_echo(&site, &peers[0]);
    spi_tls_context *new_trust = renew(&site);

    peer_open_with(&peers[1], &site, new_trust);
    start_echo(&site, &peers[1]);
    peer_open_with(&peers[2], &site, old_trust);
    RUN_UNTIL(&site, &peers[2], peers[2].hung_up)
    assert_contains(site.last_log, "does not accept our certificate");
    call_say(call, "again");
    RUN_UNTIL(&site, &peers[0], call->body.size > 0)
    call_expect(call, "again");

    for (size_t i = 0; i < SPI_COUNT(peers); i++) {
        peer_close(&peers[i]);
    }
    spi_tls_context_release(old_trust);
    spi_tls_context_release(new_trust);
    site_close(&site);
}

TEST(a_plain_client_of_a_tls_server_is_dropped_and_reaches_no_method) {
    test_site site;
    test_peer peer;
    spi_tls_context_release(site_open_with_tls(&site, (spi_rpc_options){0}));
    peer_open(&peer, &site);
    client_call(&peer.client, "/t/Echo");
    RUN_UNTIL(&site, &peer, peer.hung_up)
    assert_contains(site.last_log, "does not speak TLS");
    ck_assert_uint_eq(spi_rpc_server_statistics(site.server).dropped[SPI_RPC_DROP_TLS], 1);
    ck_assert_uint_eq(site.service.started, 0);
    peer_close(&peer);
    site_close(&site);
}

TEST_EACH(a_handshake_that_never_comes_ends_with_the_time_to_greet_or_at_a_stop, 2) {
    test_site site;
    test_peer peer;
    spi_rpc_options limits = {.stall_seconds = _i ? 3600 : 1};
    spi_tls_context_release(site_open_with_tls(&site, limits));
    peer_open(&peer, &site);
    while (spi_rpc_server_statistics(site.server).accepted == 0) {
        uv_run(&site.loop, UV_RUN_ONCE);
    }
    if (_i) {
        spi_rpc_server_stop(site.server, NULL, NULL);
    }
    while (spi_rpc_server_statistics(site.server).connections > 0) {
        uv_run(&site.loop, UV_RUN_NOWAIT);
        uv_sleep(1);
    }
    ck_assert_uint_eq(spi_rpc_server_statistics(site.server).dropped[SPI_RPC_DROP_GREETING], !_i);
    peer_close(&peer);
    site_close(&site);
}
