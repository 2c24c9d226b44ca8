/* A call's replies on their way out: first the bytes in its own buffer, then those on loan. */
#include <assert.h>
#include <string.h>

#include "server/rpc/internal.h"

size_t spi_rpc_call_unsent(const spi_rpc_call *call) {
    return call->replies.size + (call->loan ? call->loan->size : 0);
}

static void end_loan(spi_rpc_call *call) {
    if (call->loan) {
        *call->loan = (spi_rpc_loan){0};
        call->loan = NULL;
    }
}

void spi_rpc_loan_recall(spi_rpc_loan *loan) {
    spi_rpc_call *call = loan->call;
    if (!call) {
        return;
    }
    if (!spi_buffer_append(&call->replies, loan->bytes, loan->size)) {
        spi_rpc_call_lose_replies(call);
        /* It has not dropped them if its client has already left. */
        spi_rpc_call_drop_replies(call);
    }
    end_loan(call);
}

/* Room for the prefix of a message of `size` bytes, and for `kept` of those. */
static uint8_t *make_room(spi_rpc_call *call, size_t size, size_t kept) {
    if (call->loan && !call->finished) {
        spi_rpc_loan_recall(call->loan);
    }
    if (call->finished) {
        return NULL;
    }
    bool fits_prefix = size <= UINT32_MAX - SPI_GRPC_PREFIX_SIZE;
    uint8_t *room =
        fits_prefix ? spi_buffer_reserve(&call->replies, SPI_GRPC_PREFIX_SIZE + kept) : NULL;
    if (!room) {
        spi_rpc_call_fail_for_memory(call);
    }
    return room;
}

static void add_message(spi_rpc_call *call, size_t size, size_t kept) {
    spi_buffer *replies = &call->replies;
    assert(SPI_GRPC_PREFIX_SIZE + kept <= replies->capacity - replies->size);
    spi_grpc_write_prefix(replies->bytes + replies->size, (uint32_t)size);
    replies->size += SPI_GRPC_PREFIX_SIZE + kept;
    call->connection->unsent += SPI_GRPC_PREFIX_SIZE + size;
    spi_rpc_call_submit(call);
    spi_rpc_connection_wake(call->connection);
}

uint8_t *spi_rpc_call_reserve(spi_rpc_call *call, size_t size) {
    uint8_t *room = make_room(call, size, size);
    return room ? room + SPI_GRPC_PREFIX_SIZE : NULL;
}

void spi_rpc_call_commit(spi_rpc_call *call, size_t size) {
    if (!call->finished) {
        add_message(call, size, size);
    }
}

bool spi_rpc_call_send(spi_rpc_call *call, const void *bytes, size_t size) {
    uint8_t *room = spi_rpc_call_reserve(call, size);
    if (!room) {
        return false;
    }
    if (size > 0) {
        memcpy(room, bytes, size);
    }
    spi_rpc_call_commit(call, size);
    return true;
}

bool spi_rpc_call_lend(spi_rpc_call *call, spi_rpc_loan *loan, const uint8_t *bytes, size_t size) {
    assert(!loan->call);
    if (!make_room(call, size, 0)) {
        return false;
    }
    if (size > 0) {
        *loan = (spi_rpc_loan){call, bytes, size};
        call->loan = loan;
    }
    add_message(call, size, 0);
    return true;
}

static bool take_kept(spi_rpc_call *call, size_t size, spi_output *output) {
    bool taken = spi_output_borrow(output, call->replies.bytes, size);
    spi_buffer_consume(&call->replies, size);
    return taken;
}

static bool take_lent(spi_rpc_call *call, size_t size, spi_output *output) {
    spi_rpc_loan *loan = call->loan;
    bool taken = spi_output_borrow(output, loan->bytes, size);
    loan->bytes += size;
    loan->size -= size;
    if (loan->size == 0) {
        end_loan(call);
    }
    return taken;
}

bool spi_rpc_call_take_replies(spi_rpc_call *call, size_t size, spi_output *output) {
    assert(size <= spi_rpc_call_unsent(call));
    size_t kept = size < call->replies.size ? size : call->replies.size;
    bool taken = take_kept(call, kept, output);
    if (kept < size) {
        taken &= take_lent(call, size - kept, output);
    }
    call->connection->unsent -= size;
    call->unread_at = SPI_RPC_NEVER;
    spi_rpc_call_trim_later(call);
    if (spi_rpc_call_can_resume(call)) {
        spi_rpc_connection_review_soon(call->connection);
    }
    return taken;
}

void spi_rpc_call_drop_replies(spi_rpc_call *call) {
    call->connection->unsent -= spi_rpc_call_unsent(call);
    call->unread_at = SPI_RPC_NEVER;
    spi_buffer_free(&call->replies);
    end_loan(call);
}
