/* Runs ticks: a Tick's bytes in, a TickReply's bytes out. It needs no socket.
 *
 * A tick runs to its end before the next begins, so one ticker serves every world of a thread. */
#ifndef SPI_SERVER_SERVICES_TICKER_H
#define SPI_SERVER_SERVICES_TICKER_H

#include "core/world/world.h"
#include "proto/messages/decode.h"
#include "server/services/reply.h"
#include "server/services/stats.h"
#include "sixphase/v1/command.pb-c.h"

/* Shown a tick as it runs, for a world that is being watched. */
typedef struct spi_tap {
    spi_sink events;
    /* With the sink's `user`. `error` holds something only if `status` is a refusal.
     * `message` may be NULL for a snapshot or a locomotion. */
    void (*command_ran)(void *user, uint32_t index, const spi_command *command,
                        const Sixphase__V1__Command *message, sp_status status,
                        const spi_error *error);
} spi_tap;

/* It must stay where it is while a world has its sink. */
typedef struct spi_ticker {
    spi_arena arena;
    spi_reply reply;
    bool draining;     /* each reply says so */
    uint64_t commands; /* these three count since it was made */
    uint64_t events[SPI_EVENT_KINDS];
    uint64_t refusals[SP_OVER_LIMIT + 1];
    double now;         /* the server's clock in seconds, for the next tick */
    const spi_tap *tap; /* for the next tick, or NULL */
} spi_ticker;

/* Allocates nothing yet. `allocator` must outlive the ticker. */
spi_ticker spi_ticker_make(const spi_allocator *allocator);
void spi_ticker_free(spi_ticker *ticker);

/* The sink that every world must have whose ticks this ticker runs. */
spi_sink spi_ticker_sink(spi_ticker *ticker);

/* Returns the reply, which lasts until the ticker is next used; refusals are part of it. Returns
 * NULL if the tick cannot be answered. Its events may then be lost, so the world must end. */
const spi_buffer *spi_ticker_run(spi_ticker *ticker, spi_world *world, const uint8_t *bytes,
                                 size_t size, spi_fault *fault);

/* Gives back the memory of a reply that was unusually large, if there is one. */
bool spi_ticker_needs_trim(const spi_ticker *ticker);
void spi_ticker_trim(spi_ticker *ticker);

#endif
