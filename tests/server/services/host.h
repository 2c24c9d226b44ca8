/* The real services and their clients, joined in memory. A test makes each turn of the loop, and
 * the clock moves only as it is read, so time is a count of work. */
#ifndef TESTS_SERVER_SERVICES_HOST_H
#define TESTS_SERVER_SERVICES_HOST_H

#include "server/rpc/connection.h"
#include "server/services/services.h"
#include "tests/server/rpc/client.h"
#include "tests/server/services/messages.h"
#include "tests/support/heap.h"

/* A connection with one call. */
typedef struct test_link {
    test_client client;
    spi_rpc_connection *connection; /* NULL once it is cut */
    test_call *call;
    spi_buffer bytes; /* of the latest answer */
    ProtobufCMessage *message;
} test_link;

typedef struct test_host {
    test_heap heap;
    spi_allocator allocator;
    spi_services *services;
    spi_rpc_options options;
    test_link links[40];
    size_t link_count;
} test_host;

/* Each reading of the clock takes `seconds`. With 0, no work is ever interrupted. */
void host_open(test_host *host, spi_services_options options, double seconds);

/* Also asserts that nothing is left. */
void host_close(test_host *host);

spi_services_stats host_stats(const test_host *host);

/* Returns whether the services have work left. */
bool host_turn(test_host *host);

test_link *host_call(test_host *host, const char *path, const char *name, const char *value);

/* A world that has the arm's profile, and no character. */
test_link *host_world(test_host *host, const char *name);

/* Turns until the link has an answer, which lasts until its next; or NULL if its call has ended. */
const void *host_await(test_host *host, test_link *link, const ProtobufCMessageDescriptor *type);
const tick_reply *host_reply(test_host *host, test_link *link);
const tick_reply *host_tick(test_host *host, test_link *link, const Sixphase__V1__Tick *tick);

/* Sends the bytes as one message, and frees them. */
void link_send_bytes(test_link *link, spi_buffer *bytes);
void link_send(test_link *link, const void *message);

/* One tick that opens so many characters with the arm, from `first` on. */
void link_send_opens(test_link *link, uint64_t first, size_t count);

bool link_has_answer(const test_link *link);
void link_cut(test_link *link);

#endif
