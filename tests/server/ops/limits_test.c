#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/server/ops/operator.h"
#include "tests/support/test.h"

TEST_EACH(a_world_past_a_limit_on_memory_ends_alone_and_hears_which, 2) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, _i ? "--max-memory-mib=1" : "--max-world-memory-mib=1"));
    test_peer small = live_world(peer_stream(&server, "small"));
    test_peer large = live_world(peer_stream(&server, "large"));
    spi_buffer tick = {0};
    for (uint64_t id = 2; id < 10000; id++) {
        append_message(&tick, TICK(COMMANDS(OPEN(id, .profile = "arm"))));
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

/* Opens a world with so many characters. Returns false if the server ends it instead. */
static bool try_world(const test_server *server, test_peer *peer, uint64_t characters) {
    *peer = peer_stream(server, NULL);
    spi_buffer tick = {0};
    append_message(&tick, characters ? TICK(PROFILES(arm_profile)) : TICK(.sequence = 1));
    for (uint64_t id = 0; id < characters; id++) {
        append_message(&tick, TICK(COMMANDS(OPEN(id, .profile = "arm"))));
    }
    ck_assert(spi_call_send(peer->call, tick.bytes, tick.size));
    spi_buffer_free(&tick);
    while (!spi_call_get_status(peer->call)) {
        if (spi_call_receive(peer->call, &(const uint8_t *){NULL}, &(size_t){0})) {
            return true;
        }
        spi_channel_wait(peer->channel, -1);
    }
    return false;
}

TEST(a_new_world_for_which_the_server_has_no_memory_left_hears_the_limit) {
    test_server server;
    server_start(&server, FLAGS("--max-memory-mib=1"));
    test_peer worlds[256];
    size_t count = 0;
    /* Ever smaller worlds fill what is left, and last of all empty ones. */
    for (uint64_t size = 256; size > 0; size /= 2) {
        while (try_world(&server, &worlds[count], size - 1)) {
            ck_assert_uint_lt(++count, SPI_COUNT(worlds));
        }
        peer_expect_end(&worlds[count], SPI_GRPC_RESOURCE_EXHAUSTED,
                        "the server's worlds are at the limit of 1 MiB");
    }
    while (count > 0) {
        peer_close(&worlds[--count]);
    }
    server_stop(&server);
}

TEST(clients_that_are_turned_away_or_dropped_are_logged_and_counted) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, "--max-connections=1", "--stall-seconds=2"));
    /* Held still, it finds both waiting, however slowly we connect. */
    server_signal(&server, SIGSTOP);
    int mute = connect_to(server.address);
    int extra = connect_to(server.address);
    server_signal(&server, SIGCONT);
    server_await_log(&server, "event=connection_refused reason=connections");
    server_await_log(&server, "event=connection_dropped reason=greeting peer=127.0.0.1:");
    assert_contains(server.log, " 2 s");
    ck_assert_double_eq(metric(&server, "sixphase_connections_accepted_total"), 1);
    ck_assert_double_eq(metric(&server, "sixphase_connections_refused_total"), 1);
    ck_assert_double_eq(metric(&server, "sixphase_connections_dropped_total{reason=\"greeting\"}"),
                        1);
    close(mute);
    close(extra);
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
