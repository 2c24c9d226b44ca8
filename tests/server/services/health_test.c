#include "server/services/health.pb-c.h"
#include "tests/server/services/peer.h"
#include "tests/support/test.h"

#define STATUS(name) GRPC__HEALTH__V1__HEALTH_CHECK_RESPONSE__SERVING_STATUS__##name

static const char *const known[] = {"", "sixphase.v1.Analyzer", "grpc.health.v1.Health"};
static const char *const unknown[] = {"Analyzer", "sixphase.v1.Tick"};

static test_peer ask(const test_server *server, const char *method, const char *service) {
    Grpc__Health__V1__HealthCheckRequest request = GRPC__HEALTH__V1__HEALTH_CHECK_REQUEST__INIT;
    request.service = (char *)service;
    test_peer peer = peer_call(server, method, NULL);
    peer_send(&peer, &request);
    spi_call_close_send(peer.call);
    return peer;
}

static int next_status(test_peer *peer) {
    const Grpc__Health__V1__HealthCheckResponse *response =
        peer_receive(peer, &grpc__health__v1__health_check_response__descriptor);
    return (int)response->status;
}

TEST_EACH(the_server_and_each_service_are_serving, SPI_COUNT(known)) {
    test_server server;
    server_start(&server, NULL);
    test_peer peer = ask(&server, "/grpc.health.v1.Health/Check", known[_i]);
    ck_assert_int_eq(next_status(&peer), STATUS(SERVING));
    peer_expect_end(&peer, SPI_GRPC_OK, "");
    server_stop(&server);
}

TEST_EACH(checking_what_is_no_service_is_not_found, SPI_COUNT(unknown)) {
    test_server server;
    server_start(&server, NULL);
    test_peer peer = ask(&server, "/grpc.health.v1.Health/Check", unknown[_i]);
    peer_expect_end(&peer, SPI_GRPC_NOT_FOUND, unknown[_i]);
    server_stop(&server);
}

TEST_EACH(a_watch_is_answered_at_once_and_lasts_until_the_server_stops, 2) {
    test_server server;
    server_start(&server, NULL);
    test_peer peer = ask(&server, "/grpc.health.v1.Health/Watch", _i ? "nothing" : "");
    ck_assert_int_eq(next_status(&peer), _i ? STATUS(SERVICE_UNKNOWN) : STATUS(SERVING));
    server_stop(&server);
    peer_expect_end(&peer, SPI_GRPC_UNAVAILABLE, "");
}

TEST_EACH(a_health_request_that_cannot_be_decoded_ends_its_call, 2) {
    test_server server;
    server_start(&server, NULL);
    test_peer peer = peer_call(
        &server, _i ? "/grpc.health.v1.Health/Watch" : "/grpc.health.v1.Health/Check", NULL);
    ck_assert(spi_call_send(peer.call, "\x0A\x05", 2));
    spi_call_close_send(peer.call);
    peer_expect_end(&peer, SPI_GRPC_INTERNAL, "HealthCheckRequest");
    server_stop(&server);
}
