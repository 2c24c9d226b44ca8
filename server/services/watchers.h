/* Calls that watch one session each. A watcher that does not read loses updates and is told so:
 * nothing here ever waits for one, or fails a tick. A world with none pays nothing. */
#ifndef SPI_SERVER_SERVICES_WATCHERS_H
#define SPI_SERVER_SERVICES_WATCHERS_H

#include "server/rpc/call.h"
#include "server/services/auth.h"
#include "server/services/registry.h"
#include "server/services/ticker.h"

typedef struct spi_watcher spi_watcher;

/* Watches an open character, and sends the first update. It leaves the arena to be reset. Returns
 * NULL when memory runs out. */
spi_watcher *spi_watcher_start(spi_rpc_call *call, spi_named_world *named, uint64_t character,
                               const spi_allocator *allocator, spi_arena *arena, double now);

/* Once its call has closed. */
void spi_watcher_free(spi_watcher *watcher);

/* Collects each watcher's share of the world's next tick. */
spi_tap spi_watchers_tap(spi_named_world *named);

/* After that tick, sends what was collected. It resets the arena. */
void spi_watchers_update(spi_named_world *named, spi_arena *arena, double now);

/* Ends the calls whose tokens are no longer accepted. */
void spi_watchers_recheck(spi_named_world *named, const spi_auth *auth);

/* Ends the calls that watch a world which is ending. */
void spi_watchers_end(spi_named_world *named);

#endif
