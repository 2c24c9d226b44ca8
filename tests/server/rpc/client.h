/* An HTTP/2 client with no socket, which can send anything and notes all that comes back. */
#ifndef TESTS_SERVER_RPC_CLIENT_H
#define TESTS_SERVER_RPC_CLIENT_H

#include <nghttp2/nghttp2.h>

#include "base/buffer.h"

typedef struct test_call {
    nghttp2_session *http2;
    int32_t id;
    spi_buffer unsent;
    bool half_closed;
    bool not_reading; /* gives the stream no more window */

    char headers[4096]; /* "name: value\n", headers and trailers alike */
    char frames[32];    /* H for HEADERS, D for a run of DATA, '.' for END_STREAM, R for a reset */
    uint32_t reset_code;
    spi_buffer body;
} test_call;

typedef struct test_client {
    nghttp2_session *http2;
    test_call calls[4];
    size_t call_count;
    int32_t goaways[4]; /* the last stream that each names */
    size_t goaway_count;
    size_t pings_answered;
} test_client;

void client_open(test_client *client);
void client_close(test_client *client);

/* A header with the name of one of the usual ones replaces it. `name` may be NULL. */
test_call *client_call_with(test_client *client, const char *path, const char *name,
                            const char *value);
test_call *client_call(test_client *client, const char *path);

void client_send(test_client *client, spi_buffer *output);
void client_receive(test_client *client, const uint8_t *bytes, size_t size);

void call_write(test_call *call, const void *bytes, size_t size);
void call_say(test_call *call, const char *message);
void call_say_filler(test_call *call, size_t size);
void call_half_close(test_call *call);
void call_start_reading(test_call *call);

/* The grpc-status, or -1 while there is none. */
int call_status(const test_call *call);

/* Asserts that the next reply is this, and drops it. */
void call_expect(test_call *call, const char *message);

#endif
