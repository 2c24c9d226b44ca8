#include "server/services/registry.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "server/services/shares.h"
#include "server/services/watchers.h"

enum {
    SHED_AT_ONCE = 64 /* steps */
};

spi_registry spi_registry_make(const spi_world_options *options, uint32_t tag) {
    return (spi_registry){
        .worlds = {.seed = options->seed, .allocator = options->allocator},
        .options = *options,
        .sessions.limit = SIZE_MAX,
        .memory = {.limit = SIZE_MAX, .make_room = spi_shares_make_room},
        .max_world_memory = SIZE_MAX,
        .tag = tag,
    };
}

void spi_registry_free(spi_registry *registry) {
    assert(registry->worlds.count == 0);
    while (spi_registry_shed(registry)) {
    }
    spi_table_free(&registry->worlds);
}

spi_named_world *spi_registry_find(const spi_registry *registry, const char *name) {
    return spi_table_find(&registry->worlds, spi_name_key(name));
}

static void give_fresh_name(spi_registry *registry, spi_named_world *named) {
    do {
        snprintf(named->name, sizeof named->name, "unnamed-%08" PRIx32 "-%" PRIu64, registry->tag,
                 ++registry->unnamed_count);
    } while (spi_registry_find(registry, named->name));
}

static void destroy(spi_registry *registry, spi_named_world *named) {
    spi_world_destroy(named->world);
    spi_release(registry->options.allocator, named);
}

bool spi_registry_shed(spi_registry *registry) {
    spi_named_world *named = registry->ended;
    if (named && !spi_world_shed(named->world)) {
        registry->ended = named->next_ended;
        destroy(registry, named);
    }
    return named != NULL;
}

static void end(spi_registry *registry, spi_named_world *named) {
    if (registry->keeper.ending) {
        registry->keeper.ending(registry->keeper.user, named);
    }
    spi_watchers_end(named);
    if (named->observed) {
        registry->observer.world_ended(named->observed);
    }
    named->next_ended = registry->ended;
    registry->ended = named;
    for (int i = 0; i < SHED_AT_ONCE && spi_registry_shed(registry); i++) {
    }
}

spi_named_world *spi_registry_open(spi_registry *registry, const char *name, void *owner,
                                   void **replaced) {
    assert(strlen(name) <= SPI_MAX_NAME_SIZE);
    *replaced = NULL;
    spi_named_world *named = spi_allocate(registry->options.allocator, sizeof *named);
    if (!named) {
        return NULL;
    }
    *named = (spi_named_world){
        .registry = registry,
        .memory = {registry->max_world_memory, registry->options.allocator,
                   .whole = &registry->memory},
        .allocator = spi_budget_allocator(&named->memory),
        .owner = owner,
    };
    spi_world_options options = registry->options;
    options.allocator = &named->allocator;
    options.server_sessions = &registry->sessions;
    options.gate = (spi_gate){spi_shares_admit, named};
    named->world = spi_world_create(&options);
    if (name[0]) {
        snprintf(named->name, sizeof named->name, "%s", name);
    } else {
        give_fresh_name(registry, named);
    }
    spi_named_world *old = spi_registry_find(registry, named->name);
    if (!named->world || !spi_table_put(&registry->worlds, spi_name_key(named->name), named)) {
        destroy(registry, named);
        return NULL;
    }
    if (old) {
        *replaced = old->owner;
        end(registry, old);
    }
    if (registry->observer.world_began) {
        named->observed = registry->observer.world_began(registry->observer.user, named->name);
    }
    return named;
}

void spi_registry_close(spi_registry *registry, spi_named_world *named) {
    if (named) {
        spi_table_remove(&registry->worlds, spi_name_key(named->name));
        end(registry, named);
    }
}
