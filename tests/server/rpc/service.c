#include "tests/server/rpc/service.h"

#include "tests/support/test.h"

static void start_guest(spi_rpc_call *call) {
    test_service *service = spi_rpc_call_service(call);
    ck_assert_ptr_null(spi_rpc_call_state(call));
    spi_rpc_call_set_state(call, service);
    service->started++;
    service->latest = call;
}

static void start(spi_rpc_call *call) {
    start_guest(call);
    spi_rpc_call_vouch(call);
}

static void oust(spi_rpc_call *call) {
    test_service *service = spi_rpc_call_service(call);
    size_t closed = service->closed;
    if (service->latest) {
        spi_rpc_call_fail(service->latest, SPI_GRPC_ABORTED, "ousted");
    }
    ck_assert_uint_eq(service->closed, closed);
    start(call);
}

static void echo(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    test_service *service = spi_rpc_call_state(call);
    ck_assert(!spi_rpc_call_is_finished(call));
    service->messages++;
    service->latest_bytes = bytes;
    spi_rpc_call_send(call, bytes, size);
}

static void echo_once(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    echo(call, bytes, size);
    spi_rpc_call_finish(call);
}

static void echo_twice(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    echo(call, bytes, size);
    spi_rpc_call_send(call, bytes, size);
}

static void say_goodbye(spi_rpc_call *call) {
    spi_rpc_call_send(call, "bye", 3);
    spi_rpc_call_finish(call);
}

static void closed(spi_rpc_call *call) {
    test_service *service = spi_rpc_call_state(call);
    spi_rpc_call_set_state(call, NULL);
    ck_assert(!spi_rpc_call_send(call, "late", 4));
    service->closed++;
    if (service->latest == call) {
        service->latest = NULL;
    }
}

static const spi_rpc_method METHODS[] = {
    {"/t/Once", SPI_RPC_UNARY, start, echo_once, NULL, closed},
    {"/t/Watch", SPI_RPC_SERVER_STREAMING, start, echo_twice, NULL, closed},
    {"/t/Echo", SPI_RPC_BIDIRECTIONAL, start, echo, NULL, closed},
    {"/t/Guest", SPI_RPC_BIDIRECTIONAL, start_guest, echo, NULL, closed},
    {"/t/Oust", SPI_RPC_BIDIRECTIONAL, oust, echo, say_goodbye, closed},
};

spi_rpc_options service_options(test_service *service, spi_rpc_options limits) {
    *service = (test_service){.service = {METHODS, SPI_COUNT(METHODS), service}};
    service->allocator = heap_allocator(&service->heap);
    limits.services = &service->service;
    limits.service_count = 1;
    limits.allocator = &service->allocator;
    return limits;
}

void service_expect_clean(const test_service *service) {
    ck_assert_uint_eq(service->closed, service->started);
    ck_assert_uint_eq(service->heap.live, 0);
}
