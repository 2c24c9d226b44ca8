/* Runs ticks: a Tick's bytes in, a TickReply's bytes out. It needs no socket.
 *
 * A tick runs to its end before the next begins, so one ticker serves every world of a thread. */
#ifndef SPI_SERVER_SERVICES_TICKER_H
#define SPI_SERVER_SERVICES_TICKER_H

#include "core/world/world.h"
#include "server/services/decode.h"
#include "server/services/reply.h"

/* It must stay where it is while a world has its sink. */
typedef struct spi_ticker {
    spi_arena arena;
    spi_reply reply;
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

/* Gives back the memory of a reply that was unusually large. */
void spi_ticker_trim(spi_ticker *ticker);

#endif
