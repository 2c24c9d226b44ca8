/* Runs ticks: a Tick's bytes in, a TickReply's bytes out. It needs no socket.
 *
 * One ticker serves every world of a thread. A tick may stop between two steps for others to run,
 * if its reply is put aside meanwhile. Where it stops changes no byte of that reply. */
#ifndef SPI_SERVER_SERVICES_TICKER_H
#define SPI_SERVER_SERVICES_TICKER_H

#include "core/world/world.h"
#include "proto/messages/decode.h"
#include "server/services/reply.h"
#include "server/services/slice.h"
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
    const spi_tap *tap; /* for the next slice, or NULL */
} spi_ticker;

typedef enum spi_tick_stage {
    SPI_TICK_NEW,
    SPI_TICK_SURVEY, /* of one that is not plain: is it sound, and how many commands has it? */
    SPI_TICK_DEFINING,
    SPI_TICK_COMMANDING,
    SPI_TICK_ANALYZING,
    SPI_TICK_ANSWERED,
    SPI_TICK_FAILED,
} spi_tick_stage;

/* A tick on its way. Start with all zeroed but the first three. The bytes may move between slices.
 */
typedef struct spi_tick_run {
    spi_world *world;
    const uint8_t *bytes;
    size_t size;
    spi_tick_stage stage;
    size_t offset; /* of the stage's next field */
    size_t index;  /* of its next profile or command */
    uint64_t sequence;
} spi_tick_run;

static inline bool spi_tick_is_over(const spi_tick_run *run) {
    return run->stage >= SPI_TICK_ANSWERED;
}

/* Allocates nothing yet. `allocator` must outlive the ticker. */
spi_ticker spi_ticker_make(const spi_allocator *allocator);
void spi_ticker_free(spi_ticker *ticker);

/* The sink that every world must have whose ticks this ticker runs. */
spi_sink spi_ticker_sink(spi_ticker *ticker);

/* Takes steps, at least one, until the tick or the slice is over. One that has failed fills the
 * fault. The reply grows in `ticker->reply`. */
void spi_ticker_advance(spi_ticker *ticker, spi_tick_run *run, spi_slice slice, spi_fault *fault);

/* A whole tick at once.
 *
 * Returns the reply, which lasts until the ticker is next used; refusals are part of it. Returns
 * NULL if the tick cannot be answered. Its events may then be lost, so the world must end. */
const spi_buffer *spi_ticker_run(spi_ticker *ticker, spi_world *world, const uint8_t *bytes,
                                 size_t size, spi_fault *fault);

/* Gives back the memory of a reply that was unusually large, if there is one. */
bool spi_ticker_needs_trim(const spi_ticker *ticker);
void spi_ticker_trim(spi_ticker *ticker);

#endif
