#include <signal.h>

#include "server/services/health.pb-c.h"
#include "tests/server/ops/operator.h"
#include "tests/support/test.h"

#define HEALTH(name) GRPC__HEALTH__V1__HEALTH_CHECK_RESPONSE__SERVING_STATUS__##name

static void drain(test_server *server) {
    server_signal(server, SIGTERM);
    server_await_log(server, "event=draining");
}

static int next_health(test_peer *watch) {
    const Grpc__Health__V1__HealthCheckResponse *response =
        peer_receive(watch, &grpc__health__v1__health_check_response__descriptor);
    return (int)response->status;
}

TEST(with_no_world_there_is_nothing_to_wait_for) {
    test_server server;
    server_start(&server, FLAGS("--drain-seconds=100000"));
    server_stop_with(&server, SIGTERM);
    assert_contains(server.log, "stopping cause=\"every world has left\"");
}

TEST(a_draining_server_tells_everyone_and_answers_its_worlds_until_they_leave) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, "--drain-seconds=100000"));
    test_peer world = live_world(peer_stream(&server, "arena"));
    test_peer watch = peer_call(&server, "/grpc.health.v1.Health/Watch", NULL);
    ck_assert(spi_call_send(watch.call, "", 0));
    spi_call_close_send(watch.call);
    ck_assert_int_eq(next_health(&watch), HEALTH(SERVING));
    ck_assert(!peer_tick(&world, TICK())->draining);
    assert_contains(http_ask(&server, "GET /readyz"), " 200 ");

    drain(&server);
    ck_assert_int_eq(next_health(&watch), HEALTH(NOT_SERVING));
    assert_contains(http_ask(&server, "GET /readyz"), " 503 ");
    assert_contains(http_ask(&server, "GET /livez"), " 200 ");
    ck_assert_double_eq(metric(&server, "sixphase_draining"), 1);
    test_peer late = peer_stream(&server, "arena");
    peer_expect_end(&late, SPI_GRPC_UNAVAILABLE, "try another");

    peer_send(&world, TICK(.sequence = 8));
    spi_call_close_send(world.call);
    const tick_reply *last = peer_receive(&world, &sixphase__v1__tick_reply__descriptor);
    ck_assert(last->draining && last->sequence == 8);
    peer_expect_end(&world, SPI_GRPC_OK, "");
    server_await_exit(&server);
    assert_contains(server.log, "every world has left");
    peer_expect_end(&watch, SPI_GRPC_UNAVAILABLE, "");
}

TEST_EACH(a_world_that_stays_is_ended_by_the_deadline_or_another_signal, 3) {
    const struct {
        const char *flag;
        int signal;
        const char *words;
    } rows[] = {{"--drain-seconds=1", 0, "--drain-seconds have passed"},
                {"--drain-seconds=100000", SIGTERM, "stopping signal=SIGTERM"},
                {"--drain-seconds=100000", SIGINT, "stopping signal=SIGINT"}};
    test_server server;
    server_start(&server, FLAGS(rows[_i].flag));
    test_peer world = live_world(peer_stream(&server, "arena"));
    drain(&server);
    server_stop_with(&server, rows[_i].signal);
    assert_contains(server.log, rows[_i].words);
    peer_expect_end(&world, SPI_GRPC_UNAVAILABLE, "");
}
