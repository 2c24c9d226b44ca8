/* One game server's profiles and sessions.
 *
 * A tick is spi_world_begin_tick, its profiles, its commands, then spi_world_end_tick. The same
 * calls give the same events, bit for bit. A call that is refused fills `error`, and leaves the
 * world able to go on. */
#ifndef SPI_WORLD_WORLD_H
#define SPI_WORLD_WORLD_H

#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"
#include "core/model/event.h"
#include "core/model/profile.h"
#include "core/world/command.h"
#include "core/world/vitals.h"

enum {
    SPI_DEFAULT_WORLD_SESSIONS = 65536,
    SPI_DEFAULT_WORLD_PROFILES = 1024,
    SPI_DEFAULT_SERVER_SESSIONS = 262144,
};

typedef struct spi_world spi_world;

/* A limit that several worlds share. */
typedef struct spi_quota {
    size_t used;
    size_t limit;
} spi_quota;

/* Asked before a world takes on a session or a profile, and again if memory then runs out. It
 * refuses with SP_OVER_LIMIT. `sessions` is how many more the world would have: 1 or 0. */
typedef struct spi_gate {
    sp_status (*admit)(void *user, size_t sessions, spi_error *error);
    void *user;
} spi_gate;

/* Zero is the default of all but the sink. What the fields point to must outlive the world. */
typedef struct spi_world_options {
    spi_sink sink;
    const spi_allocator *allocator;
    uint64_t seed; /* for hash tables; it changes no event */
    size_t max_sessions;
    size_t max_profiles;
    size_t max_learned_actions;
    spi_quota *server_sessions; /* default: no shared limit */
    spi_gate gate;              /* default: always open */
} spi_world_options;

/* NULL when memory runs out. */
spi_world *spi_world_create(const spi_world_options *options);

/* Ends every session without an event. Does nothing for NULL. */
void spi_world_destroy(spi_world *world);

/* One step of that. Returns false once little is left. The world can then only be destroyed. */
bool spi_world_shed(spi_world *world);

/* `now` is in seconds of the server's clock. Only vitals depend on it, and no event. */
void spi_world_begin_tick(spi_world *world, double now);

/* Defines a profile for the sessions opened from now on. If it is refused, or says the same, an
 * earlier one of that name stays. Fails with SP_BAD_PROFILE, also at the gate, or SP_NO_MEMORY. */
sp_status spi_world_define_profile(spi_world *world, const sp_profile *spec, spi_error *error);

/* The same for a profile that has been made already, which the world then holds too. It replaces
 * even one that says the same, so that later sessions have this very object. */
sp_status spi_world_add_profile(spi_world *world, spi_profile *profile, spi_error *error);

/* Counts a profile that was refused before it could be defined, for tools to show. */
void spi_world_note_bad_profile(spi_world *world, const spi_error *error);

sp_status spi_world_run(spi_world *world, const spi_command *command, spi_error *error);

/* Analyzes the snapshots that still wait, in the order of their arrival. */
void spi_world_end_tick(spi_world *world);

/* One step of that, for a sink that makes room between them. Returns false if none waited. */
bool spi_world_analyze_one(spi_world *world);

/* For tools, between any two calls. A session (core/world/session.h) lasts until the next command.
 */
spi_world_vitals spi_world_get_vitals(const spi_world *world);
const struct spi_session *spi_world_find_session(const spi_world *world, uint64_t character);

/* As spi_table_next. */
const struct spi_session *spi_world_next_session(const spi_world *world, size_t *cursor);

/* Likewise, the learned actions (core/analysis/learned_actions.h) of the profiles as they are now.
 */
const struct spi_learned_action *spi_world_next_action(const spi_world *world, size_t *cursor);

#endif
