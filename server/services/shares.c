#include "server/services/shares.h"

#include "core/model/status.h"

typedef size_t measure(const spi_named_world *named);

static size_t memory_of(const spi_named_world *named) {
    return named->memory.used;
}

static size_t sessions_of(const spi_named_world *named) {
    return spi_world_get_vitals(named->world).sessions;
}

/* A world counts from when it is being made. */
static size_t share_of(size_t limit, const spi_named_world *named) {
    return limit / (named->registry->worlds.count + !named->world);
}

/* The world that has most, if that is over both its share and what `asking` wants to have. */
static spi_named_world *furthest_over(const spi_named_world *asking, measure *held, size_t wanted,
                                      size_t limit) {
    size_t share = share_of(limit, asking);
    size_t most = wanted > share ? wanted : share;
    spi_named_world *found = NULL;
    spi_named_world *named = NULL;
    for (size_t cursor = 0; (named = spi_table_next(&asking->registry->worlds, &cursor));) {
        if (held(named) > most) {
            found = named;
            most = held(named);
        }
    }
    return found;
}

/* Frees a little of a world that has ended, or else ends one. Returns false if it can do neither.
 */
static bool reclaim(const spi_named_world *asking, measure *held, size_t more, size_t limit,
                    const char *what) {
    spi_registry *registry = asking->registry;
    if (spi_registry_shed(registry)) {
        return true;
    }
    spi_named_world *over = furthest_over(asking, held, held(asking) + more, limit);
    if (!over || !registry->keeper.evict) {
        return false;
    }
    spi_fault fault;
    spi_fault_set(&fault, SPI_GRPC_RESOURCE_EXHAUSTED,
                  "the server is at its limit on %s, and this world was furthest over its share; "
                  "connect again, and open what fits",
                  what);
    registry->keeper.evict(registry->keeper.user, over, &fault);
    return true;
}

bool spi_shares_make_room(spi_budget *part, size_t size) {
    const spi_named_world *asking =
        (const spi_named_world *)((char *)part - offsetof(spi_named_world, memory));
    return reclaim(asking, memory_of, size, part->whole->limit, "memory");
}

/* The last eighth of memory is for what the open characters need as they play. */
static bool is_nearly(size_t used, size_t limit) {
    return used >= limit - limit / 8;
}

static bool has_memory_to_grow(const spi_named_world *named) {
    const spi_budget *all = &named->registry->memory;
    size_t share = share_of(all->limit, named);
    if (named->memory.used >= share) {
        return all->used < all->limit / 2;
    }
    return !is_nearly(named->memory.used, share) || !is_nearly(all->used, all->limit);
}

static sp_status admit_memory(spi_named_world *named, spi_error *error) {
    const spi_budget *own = &named->memory;
    const spi_budget *all = &named->registry->memory;
    bool own_is_full = own->exceeded || is_nearly(own->used, own->limit);
    bool share_is_full = all->exceeded || !has_memory_to_grow(named);
    spi_shares_forget_limits(named);
    if (own_is_full) {
        return spi_refuse(error, SP_OVER_LIMIT,
                          "this world is at the limit of %zu MiB of memory; close the characters "
                          "that are gone",
                          own->limit >> 20);
    }
    if (share_is_full) {
        return spi_refuse(error, SP_OVER_LIMIT,
                          "this world has its share of the server's %zu MiB of memory; close the "
                          "characters that are gone",
                          all->limit >> 20);
    }
    return SP_OK;
}

/* A server that is still full afterwards is the world's own to notice. */
static sp_status admit_session(const spi_named_world *named, spi_error *error) {
    const spi_quota *all = &named->registry->sessions;
    if (sessions_of(named) < share_of(all->limit, named)) {
        while (all->used >= all->limit && reclaim(named, sessions_of, 1, all->limit, "sessions")) {
        }
        return SP_OK;
    }
    /* So that none goes unused, those that do not divide evenly are for whoever comes first. */
    bool odd_one = sessions_of(named) * named->registry->worlds.count < all->limit;
    if (odd_one || all->used < all->limit / 2 || all->used >= all->limit) {
        return SP_OK;
    }
    return spi_refuse(error, SP_OVER_LIMIT,
                      "this world has its share of the server's limit of %zu sessions; close the "
                      "characters that are gone",
                      all->limit);
}

sp_status spi_shares_admit(void *user, size_t sessions, spi_error *error) {
    sp_status status = admit_memory(user, error);
    return status == SP_OK && sessions > 0 ? admit_session(user, error) : status;
}

void spi_shares_name_limit(const spi_registry *registry, const spi_named_world *named,
                           spi_fault *fault) {
    bool own = named && named->memory.exceeded;
    const spi_budget *full = own ? &named->memory : &registry->memory;
    if (fault->code == SPI_GRPC_RESOURCE_EXHAUSTED && full->exceeded) {
        spi_fault_set(fault, fault->code, "%s at the limit of %zu MiB of memory",
                      own ? "this world is" : "the server's worlds are", full->limit >> 20);
    }
}
