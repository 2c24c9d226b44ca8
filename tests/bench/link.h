/* One connection that plays a tape: a gRPC stream, or a plain socket to the floor. */
#ifndef TESTS_BENCH_LINK_H
#define TESTS_BENCH_LINK_H

#include "client/channel/channel.h"
#include "tests/bench/probe.h"

typedef struct tape_link {
    const tape_tick *ticks; /* borrowed */
    size_t sent;
    size_t answered;
    spi_buffer *replies; /* if set, gets each reply's bytes */

    spi_channel *channel; /* NULL for the floor */
    spi_call *call;
    int socket;
    size_t unclaimed; /* bytes from the floor that are not yet a whole reply */
} tape_link;

tape_link link_open(const char *address, bool is_floor, const tape_tick *ticks);
void link_close(tape_link *link);

/* Sends the next tick. */
void link_send(tape_link *link);

struct pollfd link_pollfd(const tape_link *link);

/* Counts the replies that have come. It never blocks. */
void link_receive(tape_link *link);

/* Sends the next tick, and waits for its reply. */
void link_exchange(tape_link *link);

#endif
