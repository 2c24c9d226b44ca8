/* A channel with one call, and an nghttp2 server that says what the test tells it to. They are
 * joined in memory by a transport that cuts the bytes at random. */
#ifndef TESTS_CLIENT_CHANNEL_PEER_H
#define TESTS_CLIENT_CHANNEL_PEER_H

#include <nghttp2/nghttp2.h>

#include "base/buffer.h"
#include "client/channel/channel.h"
#include "net/tls/tls.h"
#include "tests/support/heap.h"
#include "tests/support/random.h"

#define PEER_ADDRESS "127.0.0.1:1"

typedef struct test_peer {
    /* The test may set these, also before peer_open. */
    test_heap heap;
    test_random random;
    bool blocked; /* the client's writes are not taken */
    bool deaf;    /* the client's writes fail */
    bool hung_up; /* the client's reads fail, once `to_client` is empty */
    bool silent;  /* the server writes nothing of its own into `to_client` */
    spi_buffer to_client;
    const char *address; /* in place of PEER_ADDRESS */
    spi_dialer *dialer;
    spi_tls *tls; /* the server's side, which peer_close frees */

    spi_channel *channel; /* NULL if memory ran out, and so is the call */
    spi_call *call;

    /* What the server has seen. */
    int32_t stream;         /* the latest, which the functions below answer */
    char headers[1024];     /* its headers, each as "name: value\n" */
    char never_indexed[32]; /* the name of the last header that was marked so */
    spi_buffer received;
    bool request_ended;
    int cancellations;

    spi_buffer unsent; /* DATA that wait for the client's window */
    nghttp2_session *session;
    spi_allocator allocator;
    bool moved;
} test_peer;

/* Opens the channel, and starts a call of "/test/Call" with "sixphase-world: arena". */
void peer_open(test_peer *peer);

/* Asserts that the channel gives all its memory back. */
void peer_close(test_peer *peer);

/* Pumps both sides until nothing moves. Each function below ends with it. */
void peer_settle(test_peer *peer);

/* `pairs` are names and values, and then NULL. */
void peer_headers(test_peer *peer, bool last, const char *const *pairs);
#define PAIRS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The headers that begin a good reply. */
void peer_accept(test_peer *peer);

void peer_data(test_peer *peer, bool last, const void *bytes, size_t size);
void peer_message(test_peer *peer, const void *bytes, size_t size);

/* Asserts on the next message, or on how a call ended. */
void assert_receives(spi_call *call, const char *text);
void assert_ended(const spi_call *call, spi_grpc_code code, const char *part);

#endif
