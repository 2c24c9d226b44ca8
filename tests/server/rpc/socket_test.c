#include <netinet/tcp.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/server/rpc/site.h"
#include "tests/support/test.h"

TEST_EACH(a_call_is_served_over_tcp_and_a_unix_socket_and_closed_with_its_client, 2) {
    test_site site;
    test_peer peer;
    open_both(&site, &peer, _i ? UNIX_SOCKET : TCP);
    start_echo(&site, &peer);
    peer_close(&peer);
    while (site.service.closed == 0) {
        uv_run(&site.loop, UV_RUN_NOWAIT);
    }
    site_close(&site);
}

static void count_undelayed(uv_handle_t *handle, void *count) {
    int descriptor = -1;
    int on = 0;
    socklen_t size = sizeof on;
    if (handle->type == UV_TCP && uv_fileno(handle, &descriptor) == 0) {
        getsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, &size);
    }
    *(int *)count += on != 0;
}

TEST(an_accepted_socket_does_not_delay_small_writes) {
    test_site site;
    test_peer peer;
    open_both(&site, &peer, TCP);
    start_echo(&site, &peer);
    int count = 0;
    uv_walk(&site.loop, count_undelayed, &count);
    ck_assert_int_eq(count, 1);
    peer_close(&peer);
    site_close(&site);
}

TEST_EACH(replies_that_the_socket_cannot_take_wait_or_are_dropped_at_closing, 2) {
    test_site site;
    test_peer peer;
    open_both(&site, &peer, UNIX_SOCKET);
    test_call *call = start_echo(&site, &peer);
    nghttp2_session_set_local_window_size(call->http2, NGHTTP2_FLAG_NONE, 0, 1 << 30);
    nghttp2_session_set_local_window_size(call->http2, NGHTTP2_FLAG_NONE, call->id, 1 << 30);
    peer.not_reading = true;
    call_say_filler(call, 900000);
    RUN_UNTIL(&site, &peer, site.service.messages == 2)
    turn(&site, &peer);
    if (_i) {
        peer.not_reading = false;
        call_half_close(call);
        RUN_UNTIL(&site, &peer, call_status(call) == SPI_GRPC_OK)
        ck_assert_uint_eq(call->body.size, 900005);
    }
    site_close(&site);
    peer_close(&peer);
}

TEST(a_deadline_passes_while_the_client_is_silent) {
    test_site site;
    test_peer peer;
    open_both(&site, &peer, TCP);
    test_call *call = client_call_with(&peer.client, "/t/Echo", "grpc-timeout", "50m");
    RUN_UNTIL(&site, &peer, call_status(call) >= 0)
    ck_assert_int_eq(call_status(call), SPI_GRPC_DEADLINE_EXCEEDED);
    peer_close(&peer);
    site_close(&site);
}

TEST(a_call_can_end_one_on_another_connection) {
    test_site site;
    test_peer peers[2];
    site_open(&site, (spi_rpc_options){0});
    site_listen(&site, "127.0.0.1:0");
    peer_open(&peers[0], &site);
    peer_open(&peers[1], &site);
    test_call *old = start_echo(&site, &peers[0]);
    client_call(&peers[1].client, "/t/Oust");
    RUN_UNTIL(&site, &peers[1], site.service.closed == 1)
    RUN_UNTIL(&site, &peers[0], call_status(old) >= 0)
    ck_assert_int_eq(call_status(old), SPI_GRPC_ABORTED);
    site_close(&site);
    peer_close(&peers[0]);
    peer_close(&peers[1]);
}

TEST(connections_over_the_limit_are_closed_until_there_is_room) {
    test_site site;
    test_peer peers[4];
    site_open(&site, (spi_rpc_options){.max_connections = 1});
    site_listen(&site, site.unix_address);
    peer_open(&peers[0], &site);
    start_echo(&site, &peers[0]);
    for (size_t i = 1; i < SPI_COUNT(peers); i++) {
        peer_open(&peers[i], &site);
    }
    for (size_t i = 1; i < SPI_COUNT(peers); i++) {
        RUN_UNTIL(&site, &peers[i], peers[i].hung_up)
        peer_close(&peers[i]);
    }
    peer_close(&peers[0]);
    while (site.service.closed == 0) {
        uv_run(&site.loop, UV_RUN_NOWAIT);
    }
    peer_open(&peers[0], &site);
    start_echo(&site, &peers[0]);
    peer_close(&peers[0]);
    site_close(&site);
}

static void close_when_stopped(void *user) {
    test_site *site = user;
    site->stops++;
    spi_rpc_server_close(site->server);
    site->server = NULL;
}

TEST(stopping_waits_for_the_open_calls) {
    test_site site;
    test_peer peer;
    open_both(&site, &peer, UNIX_SOCKET);
    test_call *call = start_echo(&site, &peer);
    spi_rpc_server_stop(site.server, close_when_stopped, &site);
    ck_assert_int_ne(access(site.path, F_OK), 0);
    RUN_UNTIL(&site, &peer, peer.client.goaway_count == 2)
    ck_assert_int_eq(site.stops, 0);
    call_half_close(call);
    RUN_UNTIL(&site, &peer, site.stops == 1 && peer.hung_up)
    ck_assert_int_eq(call_status(call), SPI_GRPC_OK);
    peer_close(&peer);
    site_close(&site);
}

TEST(a_server_with_no_client_stops_in_the_next_turn) {
    test_site site;
    site_open(&site, (spi_rpc_options){0});
    spi_rpc_server_stop(site.server, close_when_stopped, &site);
    ck_assert_int_eq(site.stops, 0);
    uv_run(&site.loop, UV_RUN_NOWAIT);
    ck_assert_int_eq(site.stops, 1);
    site_close(&site);
}

TEST(closing_tells_the_open_calls_that_the_server_is_unavailable) {
    test_site site;
    test_peer peer;
    open_both(&site, &peer, UNIX_SOCKET);
    test_call *call = start_echo(&site, &peer);
    site_close(&site);
    peer_read(&peer);
    ck_assert_int_eq(call_status(call), SPI_GRPC_UNAVAILABLE);
    peer_close(&peer);
}

TEST(a_stale_socket_file_is_replaced_but_not_a_live_one) {
    test_site site;
    test_peer peer;
    site_open(&site, (spi_rpc_options){0});
    struct sockaddr_un name = unix_name(&site);
    int stale = socket(AF_UNIX, SOCK_STREAM, 0);
    ck_assert_int_eq(bind(stale, (struct sockaddr *)&name, sizeof name), 0);
    close(stale);
    site_listen(&site, site.unix_address);
    site_expect_refusal(&site, site.unix_address, "already in use");
    peer_open(&peer, &site);
    start_echo(&site, &peer);
    peer_close(&peer);
    site_close(&site);
}

TEST(an_address_that_cannot_be_had_is_refused_with_the_cause) {
    test_site site;
    site_open(&site, (spi_rpc_options){0});
    site_listen(&site, "127.0.0.1:0");
    site_expect_refusal(&site, site.bound.text, "already in use");

    char missing[100];
    snprintf(missing, sizeof missing, "%s/below", site.unix_address);
    site_expect_refusal(&site, missing, "no such file");

    fclose(fopen(site.path, "w"));
    site_expect_refusal(&site, site.unix_address, "not a socket");
    ck_assert_int_eq(unlink(site.path), 0);
    site_close(&site);
}

TEST(a_client_for_which_there_is_no_memory_is_closed_and_the_next_is_served) {
    for (size_t nth = 1; nth <= 3; nth++) {
        test_site site;
        test_peer peer;
        open_both(&site, &peer, UNIX_SOCKET);
        site.service.heap.fail_at = site.service.heap.allocations + nth;
        RUN_UNTIL(&site, &peer, peer.hung_up)
        peer_close(&peer);
        peer_open(&peer, &site);
        start_echo(&site, &peer);
        peer_close(&peer);
        site_close(&site);
    }
}
