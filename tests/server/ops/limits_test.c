#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/server/ops/operator.h"
#include "tests/support/test.h"

static void open_crowd(test_peer *world, uint64_t count) {
    spi_buffer tick = {0};
    for (uint64_t id = 2; id < count; id++) {
        append_message(&tick, TICK(COMMANDS(OPEN(id, .profile = "arm"))));
    }
    ck_assert(spi_call_send(world->call, tick.bytes, tick.size));
    spi_buffer_free(&tick);
    peer_receive(world, &sixphase__v1__tick_reply__descriptor);
}

TEST_EACH(a_world_whose_characters_outgrow_a_limit_on_memory_ends_alone_and_hears_which, 2) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, _i ? "--max-memory-mib=1" : "--max-world-memory-mib=1"));
    test_peer small = live_world(peer_stream(&server, "small"));
    test_peer large = live_world(peer_stream(&server, "large"));
    open_crowd(&large, 1000);
    spi_buffer tick = {0};
    for (uint64_t i = 0; i < 4000; i++) {
        char context[256];
        snprintf(context, sizeof context, "%0255" PRIu64, i);
        append_message(
            &tick, TICK(COMMANDS(
                       BOUNDARY(i % 200, .context = context,
                                .kind = SIXPHASE__V1__BOUNDARY_KIND__BOUNDARY_KIND_START_ACTION))));
    }
    ck_assert(spi_call_send(large.call, tick.bytes, tick.size));
    spi_buffer_free(&tick);
    peer_expect_end(&large, SPI_GRPC_RESOURCE_EXHAUSTED,
                    _i ? "the server's worlds are at the limit of 1 MiB"
                       : "this world is at the limit of 1 MiB");
    server_await_log(&server, "level=warning event=call_failed world=large cause=");
    peer_tick(&small, TICK(COMMANDS(OPEN(2, .profile = "arm"))));
    ck_assert_double_eq(metric(&server, "sixphase_sessions"), 2);
    ck_assert_double_eq(metric(&server, "sixphase_calls_failed_total{code=\"RESOURCE_EXHAUSTED\"}"),
                        1);
    peer_close(&small);
    server_stop(&server);
}

/* Returns false if the server ends the world instead. */
static bool try_world(const test_server *server, test_peer *peer) {
    *peer = peer_stream(server, NULL);
    peer_send(peer, TICK(PROFILES(arm_profile), COMMANDS(OPEN(1, .profile = "arm"))));
    while (!spi_call_get_status(peer->call)) {
        if (spi_call_receive(peer->call, &(const uint8_t *){NULL}, &(size_t){0})) {
            return true;
        }
        spi_channel_wait(peer->channel, -1);
    }
    return false;
}

TEST(a_new_world_gets_its_share_and_the_operator_hears_who_paid) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, "--max-memory-mib=1"));
    test_peer large = live_world(peer_stream(&server, "large"));
    open_crowd(&large, 1000);
    test_peer worlds[64];
    for (size_t i = 0; i < SPI_COUNT(worlds); i++) {
        ck_assert(try_world(&server, &worlds[i]));
    }
    peer_expect_end(&large, SPI_GRPC_RESOURCE_EXHAUSTED, "furthest over its share");
    ck_assert_double_eq(metric(&server, "sixphase_worlds_evicted_total"), 1);
    for (size_t i = 0; i < SPI_COUNT(worlds); i++) {
        peer_close(&worlds[i]);
    }
    server_stop(&server);
}

TEST_EACH(clients_with_no_right_to_a_place_give_it_to_a_game, 2) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, "--max-connections=1"));
    test_peer guest = peer_call(&server,
                                _i ? "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"
                                   : "/grpc.health.v1.Health/Watch",
                                NULL);
    peer_send(&guest, TICK());
    if (!_i) {
        spi_call_close_send(guest.call);
    }
    while (!spi_call_get_status(guest.call) &&
           !spi_call_receive(guest.call, &(const uint8_t *){NULL}, &(size_t){0})) {
        spi_channel_wait(guest.channel, -1);
    }
    test_peer game = live_world(peer_stream(&server, "arena"));
    server_await_log(&server, "event=connection_dropped reason=displaced peer=127.0.0.1:");
    int extra = connect_to(server.address);
    server_await_log(&server, "event=connection_refused reason=connections");
    ck_assert_double_eq(metric(&server, "sixphase_connections_accepted_total"), 2);
    ck_assert_double_eq(metric(&server, "sixphase_connections_refused_total"), 1);
    ck_assert_double_eq(metric(&server, "sixphase_connections_dropped_total{reason=\"displaced\"}"),
                        1);
    close(extra);
    peer_close(&guest);
    peer_close(&game);
    server_stop(&server);
}

TEST(clients_that_hold_every_descriptor_give_one_to_a_game) {
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){80, 80}), 0);
    test_server server;
    server_start(&server, NULL);
    int mute[60];
    for (size_t i = 0; i < SPI_COUNT(mute); i++) {
        mute[i] = connect_to(server.address);
    }
    test_peer game = live_world(peer_stream(&server, "arena"));
    server_await_log(&server, "reason=displaced");
    ck_assert_uint_eq(peer_tick(&game, TICK(.sequence = 2))->sequence, 2);
    for (size_t i = 0; i < SPI_COUNT(mute); i++) {
        close(mute[i]);
    }
    peer_close(&game);
    server_stop(&server);
}

TEST(a_client_that_is_dropped_is_logged_and_counted) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, "--stall-seconds=2"));
    int mute = connect_to(server.address);
    server_await_log(&server, "event=connection_dropped reason=greeting peer=127.0.0.1:");
    assert_contains(server.log, " 2 s");
    ck_assert_double_eq(metric(&server, "sixphase_connections_dropped_total{reason=\"greeting\"}"),
                        1);
    close(mute);
    server_stop(&server);
}

TEST_EACH(the_soft_limit_on_files_is_raised_and_a_low_hard_one_is_warned_of, 2) {
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){100, 500}), 0);
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, _i ? "--max-connections=500" : "--max-connections=50"));
    ck_assert_double_eq(metric(&server, "process_max_fds"), 500);
    server_stop(&server);
    ck_assert_int_eq(strstr(server.log, "event=few_descriptors limit=500") != NULL, _i);
}
