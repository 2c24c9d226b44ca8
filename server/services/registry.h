/* The live worlds of a server, by name. */
#ifndef SPI_SERVER_SERVICES_REGISTRY_H
#define SPI_SERVER_SERVICES_REGISTRY_H

#include "base/budget.h"
#include "base/table.h"
#include "core/world/world.h"
#include "server/services/claim.h"
#include "server/services/rota.h"
#include "server/services/ticker.h"
#include "server/services/traffic_observer.h"

/* A world's latest tick, which pacer.c keeps. */
typedef struct spi_world_tick {
    spi_tick_run run;
    double seconds; /* that it has run for */
    bool waits;     /* for another slice, with this reply so far */
    spi_reply reply;
    spi_rota_place place;
} spi_world_tick;

typedef struct spi_named_world {
    char name[SPI_MAX_NAME_SIZE + 1];
    struct spi_registry *registry;
    spi_world *world;
    spi_world_tick tick;
    spi_budget memory;
    spi_allocator allocator; /* of that budget */
    spi_claim claim;
    void *owner;                    /* whoever opened it */
    struct spi_watcher *watchers;   /* a list, which watchers.c keeps */
    spi_recording_status *observed; /* the observer's, or NULL */
    struct spi_named_world *next_ended;
} spi_named_world;

/* Whoever looks after the worlds' owners. Give both functions, or none. */
typedef struct spi_world_keeper {
    /* Must close the world. It is called from within another world's tick. */
    void (*evict)(void *user, spi_named_world *named, const spi_fault *why);
    /* The world is being closed or replaced. */
    void (*ending)(void *user, spi_named_world *named);
    void *user;
} spi_world_keeper;

/* It must not move while it has worlds. */
typedef struct spi_registry {
    spi_table worlds; /* of spi_named_world */
    spi_world_options options;
    spi_traffic_observer observer;
    spi_world_keeper keeper;
    spi_named_world *ended;  /* a list of those that still hold memory */
    spi_quota sessions;      /* of all worlds; at first, no limit */
    spi_budget memory;       /* likewise */
    size_t max_world_memory; /* bytes; at first, no limit */
    uint32_t tag;
    uint64_t unnamed_count;
} spi_registry;

/* Every world gets `options`. `tag` goes into the names of unnamed worlds, so that those of two
 * servers differ. Clients may see it, so it must tell nothing of the options' seed. */
spi_registry spi_registry_make(const spi_world_options *options, uint32_t tag);

/* Every world must have been closed. What is left of them is freed. */
void spi_registry_free(spi_registry *registry);

/* Opens an empty world, with a name that passed spi_name_check or, if that is empty, a fresh one.
 * A live world of that name ends: `*replaced` is then its owner, who must not close it, and is
 * otherwise NULL. Returns NULL, with nothing changed, when memory runs out. */
spi_named_world *spi_registry_open(spi_registry *registry, const char *name, void *owner,
                                   void **replaced);

/* Ends the world. All but a small one is left to be shed. Does nothing for NULL. */
void spi_registry_close(spi_registry *registry, spi_named_world *named);

/* One step of freeing the worlds that have ended. Returns false if there are none. */
bool spi_registry_shed(spi_registry *registry);

/* The live world with exactly this name, or NULL. */
spi_named_world *spi_registry_find(const spi_registry *registry, const char *name);

#endif
