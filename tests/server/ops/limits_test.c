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
