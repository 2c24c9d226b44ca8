/* What one client cannot do to another, on real sockets. */
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/rpc/bind.h"
#include "tests/server/rpc/site.h"
#include "tests/support/test.h"

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
};

static spi_rpc_statistics statistics_of(const test_site *site) {
    return spi_rpc_server_statistics(site->server);
}

static void expect_served(test_site *site) {
    test_peer peer;
    peer_open(&peer, site);
    start_echo(site, &peer);
    peer_close(&peer);
}

TEST(at_the_limit_on_buffers_the_client_that_holds_the_most_is_dropped) {
    test_site site;
    test_peer hoarder;
    test_peer good;
    site_open(&site, (spi_rpc_options){.max_buffer_size = (size_t)2 * MIB});
    site_listen(&site, "127.0.0.1:0");
    peer_open(&hoarder, &site);
    test_call *hoard = start_echo(&site, &hoarder);
    hoard->not_reading = true;
    ck_assert_ptr_nonnull(spi_rpc_call_reserve(site.service.latest, (size_t)1800 * KIB));
    spi_rpc_call_commit(site.service.latest, 0);
    ck_assert_uint_gt(statistics_of(&site).buffer_bytes, (size_t)1800 * KIB);

    peer_open(&good, &site);
    test_call *call = start_echo(&site, &good);
    call_say_filler(call, (size_t)300 * KIB);
    RUN_UNTIL(&site, &good, call->body.size > (size_t)300 * KIB)
    RUN_UNTIL(&site, &hoarder, hoarder.hung_up)
    ck_assert_int_eq(call_status(call), -1);
    ck_assert_int_eq(call_status(hoard), SPI_GRPC_RESOURCE_EXHAUSTED);
    assert_contains(hoard->headers, "limit of 2097152 bytes");
    assert_contains(site.last_log, "connection_dropped buffers 127.0.0.1:");
    ck_assert_uint_eq(statistics_of(&site).dropped[SPI_RPC_DROP_BUFFERS], 1);

    peer_close(&hoarder);
    peer_close(&good);
    while (statistics_of(&site).connections > 0) {
        uv_run(&site.loop, UV_RUN_NOWAIT);
    }
    ck_assert_uint_eq(statistics_of(&site).buffer_bytes, 0);
    ck_assert_uint_eq(statistics_of(&site).accepted, 2);
    site_close(&site);
}

TEST(a_client_that_alone_passes_the_limit_on_buffers_is_told_the_limit) {
    test_site site;
    test_peer peer;
    site_open(&site, (spi_rpc_options){.max_buffer_size = MIB});
    site_listen(&site, "127.0.0.1:0");
    peer_open(&peer, &site);
    test_call *call = start_echo(&site, &peer);
    call_say_filler(call, (size_t)2 * MIB);
    RUN_UNTIL(&site, &peer, peer.hung_up)
    ck_assert_int_eq(call_status(call), SPI_GRPC_RESOURCE_EXHAUSTED);
    assert_contains(call->headers, "limit of 1048576 bytes");
    peer_close(&peer);
    expect_served(&site);
    site_close(&site);
}

TEST(a_busy_client_gets_64_kibibytes_of_a_turn) {
    test_site site;
    test_peer peer;
    open_both(&site, &peer, UNIX_SOCKET);
    test_call *call = start_echo(&site, &peer);
    for (int i = 0; i < 512; i++) {
        call_say_filler(call, KIB);
    }
    size_t most = 0;
    while (site.service.messages < 513) {
        size_t before = site.service.messages;
        turn(&site, &peer);
        most = site.service.messages - before > most ? site.service.messages - before : most;
    }
    ck_assert_uint_ge(most, 63);
    ck_assert_uint_le(most, 64);
    peer_close(&peer);
    site_close(&site);
}

/* With 1 none is left for the client, and with 8 the server keeps the rest for itself. */
TEST_EACH(running_out_of_descriptors_turns_clients_away_until_there_are_some, 2) {
    test_site site;
    test_peer old;
    test_peer late;
    open_both(&site, &old, TCP);
    test_call *call = start_echo(&site, &old);
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_NOFILE, &usual), 0);
    int lowest = fcntl(old.descriptor, F_DUPFD, 0);
    close(lowest);
    struct rlimit scarce = {(rlim_t)lowest + (_i ? 8 : 1), usual.rlim_max};
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &scarce), 0);

    peer_open(&late, &site);
    RUN_UNTIL(&site, &late, late.hung_up)
    call_say(call, "served meanwhile");
    RUN_UNTIL(&site, &old, call->body.size > 0)
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &usual), 0);
    if (_i) {
        assert_contains(site.last_log, "connection_refused descriptors");
    }
    peer_close(&late);
    expect_served(&site);
    peer_close(&old);
    site_close(&site);
}

TEST(a_client_over_the_limit_on_connections_is_reported) {
    test_site site;
    test_peer peers[2];
    site_open(&site, (spi_rpc_options){.max_connections = 1});
    site_listen(&site, "127.0.0.1:0");
    peer_open(&peers[0], &site);
    start_echo(&site, &peers[0]);
    peer_open(&peers[1], &site);
    RUN_UNTIL(&site, &peers[1], peers[1].hung_up)
    assert_contains(site.last_log, "connection_refused connections 127.0.0.1:");
    assert_contains(site.last_log, "limit of 1 connections");
    ck_assert_uint_eq(statistics_of(&site).refused, 1);
    peer_close(&peers[0]);
    peer_close(&peers[1]);
    site_close(&site);
}

TEST(only_loopback_and_unix_addresses_are_local) {
    static const struct {
        const char *text;
        bool is_local;
    } rows[] = {
        {"127.0.0.1:1", true}, {"127.9.9.9:1", true},  {"[::1]:1", true},
        {"unix:/a", true},     {"0.0.0.0:1", false},   {"[::ffff:127.0.0.1]:1", true},
        {"[::]:1", false},     {"192.0.2.1:1", false}, {"[::ffff:192.0.2.1]:1", false},
    };
    for (size_t i = 0; i < SPI_COUNT(rows); i++) {
        spi_address address;
        ck_assert(spi_address_parse(&address, rows[i].text, NULL));
        ck_assert_msg(spi_rpc_is_local(&address) == rows[i].is_local, "%s", rows[i].text);
    }
}
