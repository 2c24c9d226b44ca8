#include "server/services/analyzer.h"

#include <string.h>

#include "base/text.h"
#include "core/model/name.h"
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

/* Says which limit it was, if the call failed for one on memory. `world` may be NULL. */
static void name_memory_limit(const spi_budget *world, const spi_budget *server, spi_fault *fault) {
    const spi_budget *full = world && world->exceeded ? world : server;
    if (fault->code == SPI_GRPC_RESOURCE_EXHAUSTED && full->exceeded) {
        spi_fault_set(fault, fault->code, "%s at the limit of %zu MiB of memory",
                      full == world ? "this world is" : "the server's worlds are",
                      full->limit >> 20);
    }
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
    service->memory->exceeded = false;
    spi_named_world *named = spi_registry_open(service->registry, name, call, &replaced);
    if (!named) {
        spi_fault_no_memory(&fault);
        name_memory_limit(NULL, service->memory, &fault);
        spi_auth_fail(service->auth, call, name, &fault);
        return;
    }
    named->claim = claim;
    spi_rpc_call_set_state(call, named);
    if (replaced) {
        abort_replaced(service->auth, replaced, name);
    }
    service->auth->stats->worlds_begun++;
    spi_auth_log(service->auth, "world_began", named->name, "");
}

static void count_tick(spi_services_stats *stats, size_t size, const spi_buffer *reply,
                       double seconds) {
    int bucket = 0;
    while (bucket < SPI_TICK_BUCKETS && seconds > spi_tick_bucket_seconds(bucket)) {
        bucket++;
    }
    stats->ticks++;
    stats->tick_bytes += size;
    stats->reply_bytes += reply ? reply->size : 0;
    stats->tick_seconds += seconds;
    stats->ticks_by_duration[bucket]++;
}

static void on_tick(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    spi_analyzer_service *service = spi_rpc_call_service(call);
    spi_named_world *named = spi_rpc_call_state(call);
    spi_ticker *ticker = service->ticker;
    spi_fault fault;
    spi_rpc_loan_recall(&service->loan);
    spi_tap tap = spi_watchers_tap(named);
    ticker->tap = named->watchers ? &tap : NULL;
    ticker->now = named->claim.heard_at = service->clock();
    named->memory.exceeded = service->memory->exceeded = false;
    const spi_buffer *reply = spi_ticker_run(ticker, named->world, bytes, size, &fault);
    ticker->tap = NULL;
    count_tick(service->auth->stats, size, reply, service->clock() - ticker->now);
    if (reply) {
        spi_rpc_call_lend(call, &service->loan, reply->bytes, reply->size);
    } else {
        name_memory_limit(&named->memory, service->memory, &fault);
        spi_auth_fail(service->auth, call, named->name, &fault);
    }
    if (reply && named->watchers) {
        spi_watchers_update(named, &ticker->arena, ticker->now);
    }
    if (named->observed) {
        service->registry->observer.tick_ran(named->observed, bytes, size,
                                             reply ? reply->bytes : NULL, reply ? reply->size : 0);
    }
    if (spi_ticker_needs_trim(ticker)) {
        spi_rpc_loan_recall(&service->loan);
        spi_ticker_trim(ticker);
    }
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
