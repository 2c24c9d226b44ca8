/* The live worlds of a server, by name. */
#ifndef SPI_SERVER_SERVICES_REGISTRY_H
#define SPI_SERVER_SERVICES_REGISTRY_H

#include "base/budget.h"
#include "base/table.h"
#include "core/world/world.h"
#include "server/services/claim.h"
#include "server/services/traffic_observer.h"

typedef struct spi_named_world {
    char name[SPI_MAX_NAME_SIZE + 1];
    spi_world *world;
    spi_budget memory;
    spi_allocator allocator; /* of that budget */
    spi_claim claim;
    void *owner;                    /* whoever opened it */
    struct spi_watcher *watchers;   /* a list, which watchers.c keeps */
    spi_recording_status *observed; /* the observer's, or NULL */
} spi_named_world;

typedef struct spi_registry {
    spi_table worlds; /* of spi_named_world */
    spi_world_options options;
    spi_traffic_observer observer;
    const spi_allocator
        *world_memory;       /* what the worlds draw on; at first, the options' allocator */
    size_t max_world_memory; /* bytes; at first, no limit */
    uint32_t tag;
    uint64_t unnamed_count;
} spi_registry;

/* Every world gets `options`. `tag` goes into the names of unnamed worlds, so that those of two
 * servers differ. Clients may see it, so it must tell nothing of the options' seed. */
spi_registry spi_registry_make(const spi_world_options *options, uint32_t tag);

/* Every world must have been closed. */
void spi_registry_free(spi_registry *registry);

/* Opens an empty world, with a name that passed spi_name_check or, if that is empty, a fresh one.
 * A live world of that name ends: `*replaced` is then its owner, who must not close it, and is
 * otherwise NULL. Returns NULL, with nothing changed, when memory runs out. */
spi_named_world *spi_registry_open(spi_registry *registry, const char *name, void *owner,
                                   void **replaced);

/* Ends the world. Does nothing for NULL. */
void spi_registry_close(spi_registry *registry, spi_named_world *named);

/* The live world with exactly this name, or NULL. */
spi_named_world *spi_registry_find(const spi_registry *registry, const char *name);

#endif
