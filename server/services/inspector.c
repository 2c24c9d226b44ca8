#include "server/services/inspector.h"

#include <inttypes.h>

#include "server/services/listing.h"
#include "server/services/protobuf_call.h"
#include "server/services/watchers.h"

/* Answers a decoded request, or fills the fault and returns false. */
typedef bool handler(spi_rpc_call *call, const spi_listing *where, const void *request,
                     spi_fault *fault);

/* Returns whether the call may go on. */
static bool admit(spi_rpc_call *call) {
    const spi_inspector_service *service = spi_rpc_call_service(call);
    spi_fault fault;
    if (!spi_auth_check(service->auth, call, SPI_RIGHT_TOOLS, &fault)) {
        spi_auth_fail(service->auth, call, "", &fault);
        return false;
    }
    return true;
}

/* Before its request is buffered. It is checked again then, since tokens may have been reloaded. */
static void on_start(spi_rpc_call *call) {
    admit(call);
}

static void handle(spi_rpc_call *call, const ProtobufCMessageDescriptor *type, handler *answer,
                   const uint8_t *bytes, size_t size) {
    if (!admit(call)) {
        return;
    }
    spi_inspector_service *service = spi_rpc_call_service(call);
    const void *request = spi_protobuf_call_decode(call, service->arena, type, bytes, size);
    spi_listing where = {service->registry, service->arena, service->clock()};
    spi_fault fault;
    if (request && !answer(call, &where, request, &fault)) {
        spi_protobuf_call_fail(call, &fault);
    }
    spi_arena_reset(service->arena);
}

static bool answer_with(spi_rpc_call *call, const ProtobufCMessage *reply) {
    spi_protobuf_call_send(call, reply);
    spi_rpc_call_finish(call);
    return true;
}

static bool list_worlds(spi_rpc_call *call, const spi_listing *where, const void *request,
                        spi_fault *fault) {
    Sixphase__V1__ListWorldsReply reply = SIXPHASE__V1__LIST_WORLDS_REPLY__INIT;
    return spi_list_worlds(where, request, &reply, fault) && answer_with(call, &reply.base);
}

static bool list_sessions(spi_rpc_call *call, const spi_listing *where, const void *request,
                          spi_fault *fault) {
    Sixphase__V1__ListSessionsReply reply = SIXPHASE__V1__LIST_SESSIONS_REPLY__INIT;
    return spi_list_sessions(where, request, &reply, fault) && answer_with(call, &reply.base);
}

static spi_named_world *find_world(const spi_listing *where, const char *world, spi_fault *fault) {
    spi_named_world *named = spi_registry_find(where->registry, world);
    if (!named) {
        spi_fault_set(fault, SPI_GRPC_NOT_FOUND, "this server has no world \"%.255s\"", world);
    }
    return named;
}

static bool list_actions(spi_rpc_call *call, const spi_listing *where, const void *request,
                         spi_fault *fault) {
    const Sixphase__V1__ListActionsRequest *asked = request;
    const spi_named_world *named = find_world(where, asked->world, fault);
    Sixphase__V1__ListActionsReply reply = SIXPHASE__V1__LIST_ACTIONS_REPLY__INIT;
    return named && spi_list_actions(where, named, asked, &reply, fault) &&
           answer_with(call, &reply.base);
}

/* The world, if the character is open in it; or NULL. */
static spi_named_world *find(const spi_listing *where, const char *world, uint64_t character,
                             spi_fault *fault) {
    spi_named_world *named = find_world(where, world, fault);
    if (named && !spi_world_find_session(named->world, character)) {
        spi_fault_set(fault, SPI_GRPC_NOT_FOUND,
                      "character %" PRIu64 " is not open in world \"%s\"", character, world);
        return NULL;
    }
    return named;
}

static bool get_session(spi_rpc_call *call, const spi_listing *where, const void *request,
                        spi_fault *fault) {
    const Sixphase__V1__SessionKey *key = request;
    const spi_named_world *named = find(where, key->world, key->character, fault);
    if (!named) {
        return false;
    }
    const spi_session *session = spi_world_find_session(named->world, key->character);
    Sixphase__V1__Session *reply = spi_describe_session(where->arena, named, session, where->now);
    return reply ? answer_with(call, &reply->base) : spi_fault_from_arena(fault, where->arena);
}

static bool watch_session(spi_rpc_call *call, const spi_listing *where, const void *request,
                          spi_fault *fault) {
    spi_inspector_service *service = spi_rpc_call_service(call);
    const Sixphase__V1__WatchSessionRequest *key = request;
    spi_named_world *named = find(where, key->world, key->character, fault);
    if (!named) {
        return false;
    }
    if (service->watchers == SPI_MAX_WATCHERS) {
        return spi_fault_set(fault, SPI_GRPC_RESOURCE_EXHAUSTED,
                             "the server has its limit of %d watchers; close one",
                             SPI_MAX_WATCHERS);
    }
    spi_watcher *watcher = spi_watcher_start(
        call, named, key->character, where->registry->options.allocator, where->arena, where->now);
    spi_rpc_call_set_state(call, watcher);
    spi_rpc_call_vouch(call);
    service->watchers += watcher != NULL;
    return watcher || spi_fault_no_memory(fault);
}

static void on_list_worlds(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    handle(call, &sixphase__v1__list_worlds_request__descriptor, list_worlds, bytes, size);
}

static void on_list_sessions(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    handle(call, &sixphase__v1__list_sessions_request__descriptor, list_sessions, bytes, size);
}

static void on_list_actions(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    handle(call, &sixphase__v1__list_actions_request__descriptor, list_actions, bytes, size);
}

static void on_get_session(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    handle(call, &sixphase__v1__session_key__descriptor, get_session, bytes, size);
}

static void on_watch_session(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    handle(call, &sixphase__v1__watch_session_request__descriptor, watch_session, bytes, size);
}

static void on_watch_closed(spi_rpc_call *call) {
    spi_inspector_service *service = spi_rpc_call_service(call);
    spi_watcher *watcher = spi_rpc_call_state(call);
    if (watcher) {
        spi_watcher_free(watcher);
        service->watchers--;
    }
}

spi_rpc_service spi_inspector_service_methods(spi_inspector_service *service) {
    static const spi_rpc_method methods[] = {
        {"/sixphase.v1.Inspector/ListWorlds", SPI_RPC_UNARY, on_start, on_list_worlds},
        {"/sixphase.v1.Inspector/ListSessions", SPI_RPC_UNARY, on_start, on_list_sessions},
        {"/sixphase.v1.Inspector/ListActions", SPI_RPC_UNARY, on_start, on_list_actions},
        {"/sixphase.v1.Inspector/GetSession", SPI_RPC_UNARY, on_start, on_get_session},
        {"/sixphase.v1.Inspector/WatchSession", SPI_RPC_SERVER_STREAMING, on_start,
         on_watch_session, .on_closed = on_watch_closed},
    };
    return (spi_rpc_service){methods, SPI_COUNT(methods), service};
}
