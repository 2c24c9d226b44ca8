/* What our own tools need from a client, and games do not. The shared library exports none of it.
 */
#ifndef SPI_SDK_HOOKS_H
#define SPI_SDK_HOOKS_H

#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sixphase.h"

/* Gets one encoded TickReply, which lasts only for the call. It must not call the SDK. */
typedef void spi_reply_hook(void *user, const uint8_t *bytes, size_t size);

/* From now on, sp_poll hands each reply to `hook`, once and in order, before it yields that reply's
 * events. NULL removes the hook. */
void spi_client_set_reply_hook(sp_client *client, spi_reply_hook *hook, void *user);

/* Ticks are numbered from 1 in their `sequence`, and answered in order. */
typedef struct spi_tick_counts {
    uint64_t sent; /* by sp_flush, which sends none if nothing is queued, and may send several */
    uint64_t answered; /* whose replies sp_poll has reached */
} spi_tick_counts;

spi_tick_counts spi_client_tick_counts(const sp_client *client);

/* For waiting on many clients at once. Returns true if sp_poll has work to do right now. Otherwise
 * it has some once poll(2) reports `descriptor`, whose fd is -1 if the stream has ended. Ask again
 * before each wait: both the fd and its events change. */
bool spi_client_ready(const sp_client *client, struct pollfd *descriptor);

/* Blocks until sp_poll has work to do, which need not yield an event, or for at most
 * `milliseconds`. Returns false if the time ran out or a signal came, and at once if the stream has
 * ended and all its events have been polled. */
bool spi_client_wait(sp_client *client, int milliseconds);

#endif
