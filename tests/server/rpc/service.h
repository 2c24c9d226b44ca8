/* A service to test the server with.
 *
 *   /t/Once    unary: echoes
 *   /t/Watch   server-streaming: echoes twice, and stays open
 *   /t/Echo    bidirectional: echoes each message
 *   /t/Guest   as Echo, but the only one that is not vouched for
 *   /t/Oust    as Echo, but first ends the latest open call with ABORTED */
#ifndef TESTS_SERVER_RPC_SERVICE_H
#define TESTS_SERVER_RPC_SERVICE_H

#include "server/rpc/options.h"
#include "tests/support/heap.h"

typedef struct test_service {
    spi_rpc_service service;
    test_heap heap;
    spi_allocator allocator;

    size_t started;
    size_t messages;
    size_t closed;
    spi_rpc_call *latest; /* the last to start, until it closes */
    const uint8_t *latest_bytes;
} test_service;

/* Returns `limits` with this service and its allocator. */
spi_rpc_options service_options(test_service *service, spi_rpc_options limits);

/* Asserts that every call was closed and all memory released. */
void service_expect_clean(const test_service *service);

#endif
