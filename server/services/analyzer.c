#include "server/services/analyzer.h"

#include "base/text.h"
#include "core/model/name.h"
#include "server/services/exchange.h"
#include "server/services/watch.h"

#define WORLD_METADATA "sixphase-world"

/* A call's state is its spi_named_world, or NULL once that has ended. */

/* A finished call lingers until its client has read it all. Its sessions need not wait for that. */
static void end_world(spi_rpc_call *call) {
    spi_analyzer_service *service = spi_rpc_call_service(call);
    spi_registry_close(service->registry, spi_rpc_call_state(call));
    spi_rpc_call_set_state(call, NULL);
}

static void abort_replaced(spi_rpc_call *call, const char *name) {
    spi_rpc_call_set_state(call, NULL);
    spi_rpc_call_fail(
        call, SPI_GRPC_ABORTED,
        "a newer stream has replaced world \"%s\"; give each game server its own name", name);
}

static bool open_world(spi_rpc_call *call, spi_fault *fault) {
    spi_analyzer_service *service = spi_rpc_call_service(call);
    const char *name = spi_text_or_empty(spi_rpc_call_metadata(call, WORLD_METADATA));
    if (spi_name_check(name, "the world's name in " WORLD_METADATA, &fault->error) != SPI_OK) {
        fault->code = SPI_GRPC_INVALID_ARGUMENT;
        return false;
    }
    void *replaced = NULL;
    spi_named_world *named = spi_registry_open(service->registry, name, call, &replaced);
    if (!named) {
        return spi_fault_no_memory(fault);
    }
    spi_rpc_call_set_state(call, named);
    if (replaced) {
        abort_replaced(replaced, name);
    }
    return true;
}

static void on_start(spi_rpc_call *call) {
    spi_fault fault;
    if (!open_world(call, &fault)) {
        spi_exchange_fail(call, &fault);
    }
}

static void on_tick(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    spi_analyzer_service *service = spi_rpc_call_service(call);
    spi_named_world *named = spi_rpc_call_state(call);
    spi_fault fault;
    spi_tap tap = spi_watchers_tap(named);
    service->ticker->tap = named->watchers ? &tap : NULL;
    service->ticker->now = service->clock();
    const spi_buffer *reply = spi_ticker_run(service->ticker, named->world, bytes, size, &fault);
    if (reply) {
        spi_rpc_call_send(call, reply->bytes, reply->size);
    } else {
        spi_exchange_fail(call, &fault);
    }
    service->ticker->tap = NULL;
    if (reply && named->watchers) {
        spi_watchers_update(named, &service->ticker->arena, service->ticker->now);
    }
    if (named->witnessed) {
        service->registry->witness.tick_ran(named->witnessed, bytes, size,
                                            reply ? reply->bytes : NULL, reply ? reply->size : 0);
    }
    spi_ticker_trim(service->ticker);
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
