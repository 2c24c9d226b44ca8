/* A client with one call on a connection of its own. It waits for what it asks for. */
#ifndef TESTS_SERVER_SERVICES_PEER_H
#define TESTS_SERVER_SERVICES_PEER_H

#include "client/channel/channel.h"
#include "tests/server/services/messages.h"
#include "tests/support/server.h"

typedef struct test_peer {
    spi_channel *channel;
    spi_call *call;
    ProtobufCMessage *received;
} test_peer;

/* `world` may be NULL. */
test_peer peer_call(const test_server *server, const char *method, const char *world);
test_peer peer_stream(const test_server *server, const char *world);
void peer_close(test_peer *peer);

void peer_send(test_peer *peer, const void *message);

/* Each returns a message that lasts until the next one, or until the peer is closed. */
const void *peer_receive(test_peer *peer, const ProtobufCMessageDescriptor *type);
const tick_reply *peer_tick(test_peer *peer, const Sixphase__V1__Tick *tick);

/* Asserts that the call ends with no further message. The status lasts until the peer is closed. */
const spi_call_status *peer_await_end(test_peer *peer);

/* Asserts that the server ends the call so, with no further message, and closes the peer. */
void peer_expect_end(test_peer *peer, spi_grpc_code code, const char *words);

/* A world that has had a tick, in which character 1 was opened. */
test_peer live_world(test_peer peer);

#endif
