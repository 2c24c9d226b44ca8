/* The channel against the real server's health service. */
#include "tests/client/channel/peer.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

#define SERVING "\x08\x01" /* a HealthCheckResponse */

static spi_call *ask(spi_channel *channel, const char *method, const char *request) {
    spi_call *call = spi_call_start(channel, method, NULL, 0);
    ck_assert(spi_call_send(call, request, strlen(request)));
    spi_call_close_send(call);
    return call;
}

static void await_serving(spi_channel *channel, spi_call *call) {
    const uint8_t *bytes = NULL;
    size_t size = 0;
    while (!spi_call_receive(call, &bytes, &size)) {
        ck_assert_ptr_null(spi_call_get_status(call));
        spi_channel_wait(channel, -1);
    }
    ck_assert_uint_eq(size, strlen(SERVING));
    ck_assert_mem_eq(bytes, SERVING, size);
}

static void await_end(spi_channel *channel, const spi_call *call) {
    while (!spi_call_get_status(call)) {
        ck_assert(spi_channel_wait(channel, -1));
    }
}

TEST_EACH(unary_calls_share_a_tcp_or_unix_connection, 2) {
    test_server server;
    (_i == 0 ? server_start : server_start_on_unix_socket)(&server, NULL);
    spi_channel *channel = spi_channel_open(&(spi_channel_options){.address = server.address});
    spi_call *check = ask(channel, "/grpc.health.v1.Health/Check", "");
    spi_call *unknown = ask(channel, "/grpc.health.v1.Health/Check", "\x0A\x04none");
    spi_call *missing = ask(channel, "/no.Such/Method", "");
    await_serving(channel, check);
    await_end(channel, check);
    await_end(channel, unknown);
    await_end(channel, missing);
    assert_ended(check, SPI_GRPC_OK, "");
    assert_ended(unknown, SPI_GRPC_NOT_FOUND, "");
    assert_ended(missing, SPI_GRPC_UNIMPLEMENTED, "/no.Such/Method");
    ck_assert(spi_channel_is_connected(channel));
    spi_channel_close(channel);
    server_stop(&server);
}

TEST(a_watch_streams_until_the_server_dies) {
    test_server server;
    server_start(&server, NULL);
    spi_channel *channel = spi_channel_open(&(spi_channel_options){.address = server.address});
    spi_call *watch = ask(channel, "/grpc.health.v1.Health/Watch", "");
    await_serving(channel, watch);
    ck_assert_ptr_null(spi_call_get_status(watch));
    server_kill(&server);
    await_end(channel, watch);
    assert_ended(watch, SPI_GRPC_UNAVAILABLE, server.address);
    spi_channel_close(channel);
}
