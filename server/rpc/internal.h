/* What the files of the protocol share. Nothing outside this folder includes it. */
#ifndef SPI_SERVER_RPC_INTERNAL_H
#define SPI_SERVER_RPC_INTERNAL_H

#include <nghttp2/nghttp2.h>

#include "net/grpc/framing.h"
#include "net/grpc/http2_memory.h"
#include "server/rpc/connection.h"

enum {
    /* A request's headers, as HTTP/2 counts them: names, values and 32 bytes for each. */
    SPI_RPC_MAX_METADATA_SIZE = 16 << 10
};

typedef enum spi_rpc_phase {
    SPI_RPC_GREETING,  /* the client's SETTINGS have not come */
    SPI_RPC_SERVING,   /* calls come and go */
    SPI_RPC_WARNING,   /* after the first GOAWAY, while calls may still be on their way */
    SPI_RPC_DRAINING,  /* after the second */
    SPI_RPC_DROPPED,   /* only the last statuses are left to send */
    SPI_RPC_ABANDONED, /* nghttp2 may only be deleted */
} spi_rpc_phase;

/* The payloads of one call's consecutive DATA frames, closed up where they were read. */
typedef struct spi_rpc_run {
    spi_rpc_call *call; /* NULL for none */
    uint8_t *bytes;
    size_t size;
} spi_rpc_run;

struct spi_rpc_connection {
    spi_rpc_options options; /* with the defaults filled in */
    spi_rpc_waker waker;
    nghttp2_session *http2;
    spi_http2_memory http2_memory;
    spi_rpc_call *calls; /* nghttp2 forgets its streams in silence, so we list them */
    spi_rpc_phase phase;
    uint64_t phase_deadline;
    uint64_t review_at; /* when the calls must next be looked through; 0 for now */
    uint64_t now;
    size_t unsent;  /* bytes of all calls' replies */
    size_t vouched; /* open calls that are */

    spi_rpc_run run;    /* only while bytes are received */
    spi_output *output; /* only while it is gathered */
    size_t enough;      /* bytes of it */

    spi_rpc_reporter reporter;
    bool reported; /* why it was dropped */
    bool evicted;
    bool pinged;
    uint64_t silent_at; /* when to ping, or once pinged to drop */
    uint64_t unread_at; /* runs while there is output, and its owner takes none */
};

/* A call is freed when both its method and its HTTP/2 stream are done with it. That happens only
 * in a review, so no callback can free a call under another's feet. */
struct spi_rpc_call {
    spi_rpc_connection *connection;
    spi_rpc_call *next;
    int32_t stream_id; /* 0 once the stream is closed */
    uint64_t deadline;
    uint64_t stalled_at; /* runs while the client owes the rest of a message or request */
    uint64_t unread_at;  /* runs while there are replies, and none leave */
    uint64_t trim_at;    /* when large buffers that are empty are given back */

    const spi_rpc_method *method; /* set from the call's start until its `on_closed` */
    void *service;
    void *state;
    bool vouched;

    spi_buffer metadata;  /* name, NUL, value, NUL, and so on */
    size_t metadata_size; /* also of what was not kept */

    spi_grpc_reassembler reassembler;
    spi_buffer backlog; /* what came while the call was held back: at most a stream's window */
    spi_buffer request; /* the message that is held, or the single one of a call */
    bool has_request;
    bool holds;
    bool half_close_waits; /* behind the backlog, or the message that is held */

    spi_buffer replies; /* with their prefixes */
    spi_rpc_loan *loan; /* the rest of the last reply, or NULL */
    bool responding;    /* the response's headers are submitted */
    bool status_submitted;
    bool finished;
    spi_grpc_code code;
    char *message; /* percent-encoded, or NULL */
};

static inline uint64_t spi_rpc_earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* connection.c */

void spi_rpc_connection_wake(const spi_rpc_connection *connection);
void spi_rpc_connection_review_soon(spi_rpc_connection *connection);

/* Takes the result of an nghttp2 function, and abandons the connection if it is fatal. */
void spi_rpc_connection_check(spi_rpc_connection *connection, int result);

/* Sends the second GOAWAY, which names the last call that will be served. */
void spi_rpc_connection_drain(spi_rpc_connection *connection);

/* timeouts.c: the clocks that run against a client. */

/* Each acts on the clocks that have run out. */
void spi_rpc_connection_run_timeouts(spi_rpc_connection *connection);
void spi_rpc_call_run_timeouts(spi_rpc_call *call);

/* Each starts a clock, if there is something to wait for. */
void spi_rpc_connection_hear(spi_rpc_connection *connection);
void spi_rpc_connection_await_send(spi_rpc_connection *connection);
void spi_rpc_connection_await_reading(spi_rpc_connection *connection); /* after a send */
void spi_rpc_call_await_rest(spi_rpc_call *call);
void spi_rpc_call_trim_later(spi_rpc_call *call);

/* Only a connection's first reason is reported. */
void spi_rpc_connection_report(spi_rpc_connection *connection, spi_rpc_drop drop);

/* Cuts the call short with the status of this reason. */
void spi_rpc_call_drop(spi_rpc_call *call, spi_rpc_drop drop);

/* http2.c: nghttp2's settings and callbacks. */

bool spi_rpc_http2_open(spi_rpc_connection *connection);

/* Returns nghttp2's result, which is negative if the connection is lost. */
ssize_t spi_rpc_http2_receive(spi_rpc_connection *connection, uint8_t *bytes, size_t size);

/* call.c */

spi_rpc_call *spi_rpc_call_create(spi_rpc_connection *connection, int32_t stream_id);

/* Takes note that nothing more can reach the client. */
void spi_rpc_call_cut_off(spi_rpc_call *call);

/* Lets go of a finished call's method and request. Doing so again does nothing. */
void spi_rpc_call_close(spi_rpc_call *call);

void spi_rpc_call_free(spi_rpc_call *call);

/* headers.c: from a request's headers to its method. */

void spi_rpc_call_add_header(spi_rpc_call *call, const uint8_t *name, size_t name_size,
                             const uint8_t *value, size_t value_size);
void spi_rpc_call_start(spi_rpc_call *call);

/* request.c: from a request's bytes to its messages. */

void spi_rpc_call_receive(spi_rpc_call *call, const uint8_t *bytes, size_t size);
void spi_rpc_call_half_close(spi_rpc_call *call);

/* Whether the call was held back, and need not be any more. */
bool spi_rpc_call_can_resume(const spi_rpc_call *call);

/* Takes a turn's share of the backlog. */
void spi_rpc_call_resume(spi_rpc_call *call);

/* replies.c */

/* Moves that many of the unsent bytes to `output`. Returns false when memory runs out. */
bool spi_rpc_call_take_replies(spi_rpc_call *call, size_t size, spi_output *output);

void spi_rpc_call_drop_replies(spi_rpc_call *call);

/* response.c */

/* Tells nghttp2 that the call has a new reply, or has its status. */
void spi_rpc_call_submit(spi_rpc_call *call);

/* As spi_rpc_call_fail, for the server's own reasons, which are counted. */
void spi_rpc_call_reject(spi_rpc_call *call, spi_grpc_code code, const char *format, ...)
    SPI_PRINTF(3, 4);

/* Rejects the call, and drops its unsent replies, so that the status does not wait for them. */
void spi_rpc_call_cut_short(spi_rpc_call *call, spi_grpc_code code, const char *message);

/* Each is for a lack of memory. The first rejects the call, and the second cuts it short. */
void spi_rpc_call_fail_for_memory(spi_rpc_call *call);
void spi_rpc_call_lose_replies(spi_rpc_call *call);

/* Ends a request that is not gRPC with an HTTP status. */
void spi_rpc_call_refuse(spi_rpc_call *call, const char *http_status);

#endif
