/* Methods, and what they can do with a call.
 *
 * The server owns each call. A method may keep the pointer from its first callback until its
 * `on_closed` returns. No function here calls a callback, so all can be used from anywhere. */
#ifndef SPI_SERVER_RPC_CALL_H
#define SPI_SERVER_RPC_CALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/memory.h"
#include "net/grpc/status.h"

typedef struct spi_rpc_call spi_rpc_call;

/* With the first two, `on_message` comes once, when the client has sent exactly one message and
 * half-closed; any other number of messages ends the call with UNIMPLEMENTED. */
typedef enum spi_rpc_kind {
    SPI_RPC_UNARY,
    SPI_RPC_SERVER_STREAMING,
    SPI_RPC_BIDIRECTIONAL,
} spi_rpc_kind;

/* Only `on_message` is required. A call of any kind stays open until it is finished, by its method
 * or otherwise, and then only `on_closed` follows. */
typedef struct spi_rpc_method {
    const char *path; /* "/package.Service/Method" */
    spi_rpc_kind kind;

    /* The request's headers have come. */
    void (*on_start)(spi_rpc_call *call);

    /* `bytes` are not aligned, and are gone when this returns. */
    void (*on_message)(spi_rpc_call *call, const uint8_t *bytes, size_t size);

    /* The client of a bidirectional call will send no more. NULL finishes the call with OK. */
    void (*on_half_close)(spi_rpc_call *call);

    /* The last callback, exactly once for each call that started, however it ended: finished,
     * cancelled, past its deadline or cut off. Free its state here. */
    void (*on_closed)(spi_rpc_call *call);
} spi_rpc_method;

typedef struct spi_rpc_service {
    const spi_rpc_method *methods;
    size_t method_count;
    void *user; /* see spi_rpc_call_service */
} spi_rpc_service;

/* The `user` of the service that the call's method belongs to. */
void *spi_rpc_call_service(const spi_rpc_call *call);

/* The method's own state for this call; NULL at first. */
void *spi_rpc_call_state(const spi_rpc_call *call);
void spi_rpc_call_set_state(spi_rpc_call *call, void *state);

/* The value of the first request header with this lower-case name, or NULL. It lives as long as
 * the call, and is as the client sent it: it may be empty, or not UTF-8. */
const char *spi_rpc_call_metadata(const spi_rpc_call *call, const char *name);

/* Says that the client has shown a right to be here. While it has no such call open, a connection
 * is a guest, and gives up its place or its buffers to whoever needs them. */
void spi_rpc_call_vouch(spi_rpc_call *call);

/* For what a method keeps on the client's behalf, until `on_closed`. It counts as buffers. */
const spi_allocator *spi_rpc_call_allocator(const spi_rpc_call *call);

/* From `on_message` of a bidirectional call, with its arguments. Returns the same bytes where they
 * last until the call proceeds or closes; further messages and the half-close wait for that too.
 * Returns NULL when memory runs out. */
const uint8_t *spi_rpc_call_hold(spi_rpc_call *call, const uint8_t *bytes, size_t size);
void spi_rpc_call_proceed(spi_rpc_call *call);

/* Room for a reply of up to `size` bytes in the call's send buffer. Write it there, and commit it
 * before doing anything else with the call; a reply that is not committed is dropped. Returns NULL
 * if the call is finished, which it becomes, with RESOURCE_EXHAUSTED, when memory runs out. */
uint8_t *spi_rpc_call_reserve(spi_rpc_call *call, size_t size);

/* Sends the first `size` of the bytes just reserved as one message. */
void spi_rpc_call_commit(spi_rpc_call *call, size_t size);

/* Reserves, copies and commits. Returns false where reserving returns NULL. */
bool spi_rpc_call_send(spi_rpc_call *call, const void *bytes, size_t size);

/* A reply that is sent from where it lies. Zero it at first; it must outlive the server. */
typedef struct spi_rpc_loan {
    spi_rpc_call *call; /* NULL while nothing is lent */
    const uint8_t *bytes;
    size_t size;
} spi_rpc_loan;

/* As spi_rpc_call_send, with no copy. The bytes must stay as they are until `loan` is recalled,
 * which it also must be before it is used again. */
bool spi_rpc_call_lend(spi_rpc_call *call, spi_rpc_loan *loan, const uint8_t *bytes, size_t size);

/* Has the call copy whatever has not left yet; a reply to a client that keeps up usually has. If
 * memory runs out, that call loses its replies, and ends with RESOURCE_EXHAUSTED. */
void spi_rpc_loan_recall(spi_rpc_loan *loan);

/* Bytes of replies that still wait for the client. A method that sends unasked must bound them. */
size_t spi_rpc_call_unsent(const spi_rpc_call *call);

/* Each ends the call, after the replies already committed, and does nothing to a finished one. */
void spi_rpc_call_finish(spi_rpc_call *call);
void spi_rpc_call_fail(spi_rpc_call *call, spi_grpc_code code, const char *format, ...)
    SPI_PRINTF(3, 4);

/* True from the moment that the call ends, which may be a little before its `on_closed`. */
bool spi_rpc_call_is_finished(const spi_rpc_call *call);

#endif
