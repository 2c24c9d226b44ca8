/* How worlds divide the server's memory and sessions. A share is a limit over the live worlds.
 *
 * Half of each limit is lent to whoever asks. Beyond that, a world over its share is refused more
 * sessions and profiles, which keeps room for the rest. If the limit is reached all the same, the
 * world that is furthest over its share is evicted. */
#ifndef SPI_SERVER_SERVICES_SHARES_H
#define SPI_SERVER_SERVICES_SHARES_H

#include "server/services/registry.h"

/* A world's spi_gate, whose `user` is its spi_named_world. */
sp_status spi_shares_admit(void *user, size_t sessions, spi_error *error);

/* The `make_room` of the registry's memory. */
bool spi_shares_make_room(spi_budget *part, size_t size);

/* If memory has been refused for a limit since they were last forgotten, the fault for that lack
 * comes to say which. `named` may be NULL. */
void spi_shares_name_limit(const spi_registry *registry, const spi_named_world *named,
                           spi_fault *fault);

static inline void spi_shares_forget_limits(spi_named_world *named) {
    named->memory.exceeded = named->registry->memory.exceeded = false;
}

#endif
