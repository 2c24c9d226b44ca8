/* What our own tools need from a client, and games do not. The shared library exports none of it.
 */
#ifndef SPI_SDK_HOOKS_H
#define SPI_SDK_HOOKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "client/channel/transport.h"
#include "sixphase.h"

/* Zero is what a game gets. */
typedef struct spi_client_hooks {
    /* For a tool that runs once: the first stream's end, or its failure to begin, is final. It
     * stays on a server that drains, and waits for a silent one for as long as its owner does. */
    bool never_reconnect;

    /* Seconds that never go back, in place of the monotonic clock. */
    double (*now)(void *user);

    /* Called for each attempt to connect, with one of the options' addresses, in place of opening
     * a socket. It fills `transport`, which the client closes, or returns false to refuse. */
    bool (*dial)(void *user, const char *address, spi_transport *transport);

    void *user;
    uint64_t seed;     /* of the jitter between attempts; 0 for a random one */
    uint64_t identity; /* by which a server knows this game from a namesake; 0 for a random one */

    /* For a tool that measures servers: while it is cut off, nothing answers in their place. */
    bool server_only;
} spi_client_hooks;

/* sp_connect, with hooks, which are copied and may be NULL. */
sp_client *spi_client_connect(const sp_options *options, const spi_client_hooks *hooks);

/* Gets one encoded TickReply, which lasts only for the call. It must not call the SDK. */
typedef void spi_reply_hook(void *user, const uint8_t *bytes, size_t size);

/* From now on, sp_poll hands each reply to `hook`, once and in order, before it yields that reply's
 * events. NULL removes the hook. */
void spi_client_set_reply_hook(sp_client *client, spi_reply_hook *hook, void *user);

/* Ticks are numbered from 1 in their `sequence`, across all streams, and answered in order. The
 * empty ones by which the SDK greets a server and shows that it is alive are not counted. */
typedef struct spi_tick_counts {
    uint64_t sent; /* by sp_flush, which sends none if nothing is queued, and may send several */
    uint64_t answered; /* whose replies sp_poll has reached */
    uint64_t lost;     /* with their server, or for want of one */
} spi_tick_counts;

spi_tick_counts spi_client_tick_counts(const sp_client *client);

/* For waiting on many clients at once. Returns true if sp_poll has work to do right now. Otherwise
 * it has some once poll(2) reports `descriptor`, whose fd is SPI_NO_FD with no connection, or
 * once a timer runs out. So wait only briefly, and ask again: the fd and its events change too. */
bool spi_client_ready(const sp_client *client, struct pollfd *descriptor);

/* Blocks until sp_poll has work to do, which need not yield an event, or for at most
 * `milliseconds`. Returns false if the time ran out or a signal came, and at once if the client has
 * ended and all its events have been polled. */
bool spi_client_wait(sp_client *client, int milliseconds);

#endif
