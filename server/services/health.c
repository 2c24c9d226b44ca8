#include "server/services/health.h"

#include "server/services/health.pb-c.h"
#include "server/services/protobuf_call.h"

#define STATUS(name) GRPC__HEALTH__V1__HEALTH_CHECK_RESPONSE__SERVING_STATUS__##name

static void send_status(spi_rpc_call *call, bool known) {
    const spi_health_service *service = spi_rpc_call_service(call);
    Grpc__Health__V1__HealthCheckResponse response = GRPC__HEALTH__V1__HEALTH_CHECK_RESPONSE__INIT;
    response.status = service->draining ? STATUS(NOT_SERVING) : STATUS(SERVING);
    response.status = known ? response.status : STATUS(SERVICE_UNKNOWN);
    spi_protobuf_call_send(call, &response.base);
}

static bool is_known(const spi_schema *schema, const char *name) {
    const spi_symbol *symbol = spi_schema_find_symbol(schema, name);
    return name[0] == '\0' || (symbol && symbol->kind == SPI_SYMBOL_SERVICE);
}

/* The name that is asked about, or NULL if the call has failed. */
static const char *take_name(spi_rpc_call *call, spi_arena *arena, const uint8_t *bytes,
                             size_t size) {
    const Grpc__Health__V1__HealthCheckRequest *request = spi_protobuf_call_decode(
        call, arena, &grpc__health__v1__health_check_request__descriptor, bytes, size);
    return request ? request->service : NULL;
}

static void on_check(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    spi_health_service *service = spi_rpc_call_service(call);
    const char *name = take_name(call, service->arena, bytes, size);
    if (name && is_known(service->schema, name)) {
        send_status(call, true);
        spi_rpc_call_finish(call);
    } else if (name) {
        spi_rpc_call_fail(call, SPI_GRPC_NOT_FOUND,
                          "there is no service \"%.255s\"; the empty name is the whole server",
                          name);
    }
    spi_arena_reset(service->arena);
}

/* The call stays open, even for an unknown name: its end tells the watcher that we are gone. */
static void on_watch(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    spi_health_service *service = spi_rpc_call_service(call);
    const char *name = take_name(call, service->arena, bytes, size);
    bool known = name && is_known(service->schema, name);
    if (known && !spi_table_put(&service->watchers, spi_id_key((uintptr_t)call), call)) {
        spi_fault fault;
        spi_fault_no_memory(&fault);
        spi_protobuf_call_fail(call, &fault);
    } else if (name) {
        send_status(call, known);
    }
    spi_arena_reset(service->arena);
}

static void on_watch_closed(spi_rpc_call *call) {
    spi_health_service *service = spi_rpc_call_service(call);
    spi_table_remove(&service->watchers, spi_id_key((uintptr_t)call));
}

void spi_health_service_drain(spi_health_service *service) {
    service->draining = true;
    spi_rpc_call *call = NULL;
    for (size_t cursor = 0; (call = spi_table_next(&service->watchers, &cursor));) {
        send_status(call, true);
    }
}

spi_rpc_service spi_health_service_methods(spi_health_service *service) {
    static const spi_rpc_method methods[] = {
        {"/grpc.health.v1.Health/Check", SPI_RPC_UNARY, .on_message = on_check},
        {"/grpc.health.v1.Health/Watch", SPI_RPC_SERVER_STREAMING, .on_message = on_watch,
         .on_closed = on_watch_closed},
    };
    return (spi_rpc_service){methods, SPI_COUNT(methods), service};
}
