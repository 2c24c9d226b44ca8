/* A channel's HTTP/2 connection: bytes in, bytes out. It hands each stream's events to its call. */
#ifndef SPI_CLIENT_CHANNEL_HTTP2_H
#define SPI_CLIENT_CHANNEL_HTTP2_H

#include <nghttp2/nghttp2.h>

#include "client/channel/channel.h"
#include "net/grpc/address.h"
#include "net/grpc/http2_memory.h"
#include "net/grpc/output.h"

/* HTTP/2's default of 64 KiB would make a large reply wait for several round trips. */
enum {
    SPI_HTTP2_STREAM_WINDOW = 4 << 20,
    SPI_HTTP2_CONNECTION_WINDOW = 16 << 20,
};

typedef struct spi_http2 {
    const spi_allocator *allocator;
    spi_http2_memory memory;
    nghttp2_session *session;            /* only to be deleted, once the connection has failed */
    char address[SPI_ADDRESS_TEXT_SIZE]; /* for sentences */
    const char *authority;
    bool is_secure;
    const char *authorization; /* borrowed; NULL for none */
    spi_call *calls;           /* a list of all that have not been freed */
    spi_buffer unwritten;      /* frames that wait for the transport */
    spi_output *output;        /* only while it is filled */
    bool greeted;              /* the server's SETTINGS have come */
    bool failed;
    spi_grpc_code failure_code;
    spi_error failure;
} spi_http2;

/* Prepares a connection and queues its greeting. It must not move afterwards. Returns false when
 * memory runs out; free it either way. */
bool spi_http2_init(spi_http2 *http2, const spi_address *address, const spi_allocator *allocator);

/* Also frees its calls. */
void spi_http2_free(spi_http2 *http2);

/* Takes bytes from the server, cut anywhere. */
void spi_http2_receive(spi_http2 *http2, const uint8_t *bytes, size_t size);

/* Adds frames to `output`, until it holds enough for one write or there are no more. It copies
 * into `unwritten`. What it borrows from the calls lasts only until anything else is done. */
void spi_http2_produce(spi_http2 *http2, spi_output *output);

bool spi_http2_wants_to_write(const spi_http2 *http2);

/* Fails the connection and ends its calls, with a whole sentence. The first failure stands. */
void spi_http2_fail(spi_http2 *http2, spi_grpc_code code, const spi_error *sentence);

/* Fails the connection if what an nghttp2 function returned is fatal. */
void spi_http2_check(spi_http2 *http2, ssize_t result);

/* Opens a stream whose DATA come from the call with that id. Returns it, or an nghttp2 error. */
int32_t spi_http2_request(spi_http2 *http2, const nghttp2_nv *headers, size_t count);

#endif
