#include "server/services/analyzer.h"

#include <string.h>

#include "base/text.h"
#include "core/model/name.h"
#include "server/services/shares.h"
#include "server/services/watchers.h"

#define WORLD_METADATA "sixphase-world"

/* A call's state is its spi_named_world, or NULL once that has ended. */

/* A finished call lingers until its client has read it all. Its sessions need not wait for that. */
static void end_world(spi_rpc_call *call) {
    spi_analyzer_service *service = spi_rpc_call_service(call);
    spi_named_world *named = spi_rpc_call_state(call);
    if (named) {
        char name[sizeof named->name];
        memcpy(name, named->name, sizeof name);
        spi_registry_close(service->registry, named);
        spi_rpc_call_set_state(call, NULL);
        spi_auth_log(service->auth, "world_ended", name, "");
    }
}

static void abort_replaced(const spi_auth *auth, spi_rpc_call *call, const char *name) {
    spi_fault fault;
    spi_fault_set(&fault, SPI_GRPC_ABORTED,
                  "a newer stream has replaced world \"%s\"; give each game server its own name",
                  name);
    spi_rpc_call_set_state(call, NULL);
    spi_auth_fail(auth, call, name, &fault);
    spi_auth_log(auth, "world_ended", name, "replaced");
}

static bool may_open(const spi_analyzer_service *service, const spi_rpc_call *call,
                     const char *name, spi_claim *claim, spi_fault *fault) {
    const char *holder = spi_auth_check(service->auth, call, SPI_RIGHT_GAME, fault);
    if (!holder) {
        return false;
    }
    if (service->auth->draining) {
        return spi_fault_set(fault, SPI_GRPC_UNAVAILABLE, "this server is stopping; try another");
    }
    if (spi_name_check(name, "the world's name in " WORLD_METADATA, &fault->error) != SP_OK) {
        fault->code = SPI_GRPC_INVALID_ARGUMENT;
        return false;
    }
    if (!spi_claim_read(spi_rpc_call_metadata(call, SPI_GAME_METADATA), service->clock(), claim,
                        fault)) {
        return false;
    }
    const spi_named_world *live = spi_registry_find(service->registry, name);
    const char *owner =
        live ? spi_auth_check(service->auth, live->owner, SPI_RIGHT_GAME, fault) : NULL;
    if (owner && strcmp(owner, holder) != 0) {
        return spi_fault_set(fault, SPI_GRPC_PERMISSION_DENIED,
                             "world \"%s\" belongs to another game's token; choose another name",
                             name);
    }
    return !owner || spi_claim_prevails(claim, &live->claim, name, fault);
}

static void on_start(spi_rpc_call *call) {
    spi_analyzer_service *service = spi_rpc_call_service(call);
    const char *name = spi_text_or_empty(spi_rpc_call_metadata(call, WORLD_METADATA));
    spi_fault fault;
    spi_claim claim;
    if (!may_open(service, call, name, &claim, &fault)) {
        spi_auth_fail(service->auth, call, name, &fault);
        return;
    }
    void *replaced = NULL;
    service->registry->memory.exceeded = false;
    spi_named_world *named = spi_registry_open(service->registry, name, call, &replaced);
    if (!named) {
        spi_fault_no_memory(&fault);
        spi_shares_name_limit(service->registry, NULL, &fault);
        spi_auth_fail(service->auth, call, name, &fault);
        return;
    }
    named->claim = claim;
    spi_rpc_call_set_state(call, named);
    spi_rpc_call_vouch(call);
    if (replaced) {
        abort_replaced(service->auth, replaced, name);
    }
    service->auth->stats->worlds_begun++;
    spi_auth_log(service->auth, "world_began", named->name, "");
}

static void on_tick(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    spi_analyzer_service *service = spi_rpc_call_service(call);
    spi_pacer_take(service->pacer, spi_rpc_call_state(call), bytes, size);
    if (spi_rpc_call_is_finished(call)) {
        end_world(call);
    }
}

static void on_half_close(spi_rpc_call *call) {
    spi_rpc_call_finish(call);
    end_world(call);
}

spi_rpc_service spi_analyzer_service_methods(spi_analyzer_service *service) {
    static const spi_rpc_method stream = {
        .path = "/sixphase.v1.Analyzer/Stream",
        .kind = SPI_RPC_BIDIRECTIONAL,
        .on_start = on_start,
        .on_message = on_tick,
        .on_half_close = on_half_close,
        .on_closed = end_world,
    };
    return (spi_rpc_service){.methods = &stream, .method_count = 1, .user = service};
}

static void evict(void *user, spi_named_world *named, const spi_fault *why) {
    const spi_analyzer_service *service = user;
    if (!spi_rpc_call_is_finished(named->owner)) {
        service->auth->stats->worlds_evicted++;
        spi_auth_fail(service->auth, named->owner, named->name, why);
    }
    end_world(named->owner);
}

static void abandon_tick(void *user, spi_named_world *named) {
    const spi_analyzer_service *service = user;
    spi_pacer_abandon(service->pacer, named);
}

spi_world_keeper spi_analyzer_service_keeper(spi_analyzer_service *service) {
    return (spi_world_keeper){evict, abandon_tick, service};
}

/* A world ends when its call closes, which is from the loop, so the table holds still here. */
void spi_analyzer_service_recheck(spi_analyzer_service *service) {
    spi_named_world *named = NULL;
    for (size_t cursor = 0; (named = spi_table_next(&service->registry->worlds, &cursor));) {
        spi_fault fault;
        if (!spi_rpc_call_is_finished(named->owner) &&
            !spi_auth_check(service->auth, named->owner, SPI_RIGHT_GAME, &fault)) {
            spi_auth_fail(service->auth, named->owner, named->name, &fault);
        }
        spi_watchers_recheck(named, service->auth);
    }
}
