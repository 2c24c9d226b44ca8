#include "client/cli/tools/inspector.h"

#include <protobuf-c/protobuf-c.h>

#include "base/clock.h"
#include "base/text.h"
#include "client/cli/tools/remote.h"
#include "proto/messages/unpack.h"

#define METHOD(name) "/sixphase.v1.Inspector/" name

enum {
    /* The server builds a page between two ticks, so a large one would delay a game. */
    PAGE_SIZE = 200,
    WAIT_MS = 100,
    DEFAULT_PATIENCE_MS = 5000,
};

/* A request, and the messages that answer it. Set the first three, and zero the rest. */
typedef struct inspector_call {
    const spi_remote *remote;
    spi_channel *channel; /* borrowed; NULL if there was no memory for one */
    int patience_ms;      /* for the first message; 0 for the default */
    spi_call *call;
    double deadline; /* by spi_clock_seconds; 0 once a message has come */
    bool ended;
    spi_grpc_code code; /* once it has ended */
    spi_error error;    /* unless that is OK */
} inspector_call;

/* ---- One call -------------------------------------------------------------------------------- */

SPI_PRINTF(3, 4)
static void end(inspector_call *rpc, spi_grpc_code code, const char *format, ...) {
    rpc->ended = true;
    rpc->code = code;
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(&rpc->error, format, arguments);
    va_end(arguments);
}

static void end_with_status(inspector_call *rpc, const spi_call_status *status) {
    const char *address = spi_remote_address(rpc->remote);
    const char *words = status->error.message;
    if (status->code == SPI_GRPC_OK && rpc->deadline > 0) {
        end(rpc, SPI_GRPC_INTERNAL, "%s ended the call with no answer", address);
    } else if (status->code == SPI_GRPC_UNIMPLEMENTED) {
        end(rpc, status->code, "%s has no Inspector service; is it a sixphased?", address);
    } else if (!status->from_server) {
        end(rpc, status->code, "%s", words);
    } else if (status->code == SPI_GRPC_UNAUTHENTICATED && !rpc->remote->token) {
        end(rpc, status->code, "%s wants a token; give --token-file or SIXPHASE_TOKEN", address);
    } else if (*words) {
        end(rpc, status->code, "%s says: %s", address, words);
    } else {
        end(rpc, status->code, "%s ended the call with gRPC status %d", address, (int)status->code);
    }
}

/* A failure ends the call. */
static void send_request(inspector_call *rpc, const char *method, const char *world,
                         const ProtobufCMessage *message) {
    if (rpc->patience_ms == 0) {
        rpc->patience_ms = DEFAULT_PATIENCE_MS;
    }
    rpc->deadline = spi_clock_seconds() + rpc->patience_ms / 1000.0;
    if (rpc->channel) {
        rpc->call = spi_remote_start_call(rpc->channel, method, world);
    }
    size_t size = protobuf_c_message_get_packed_size(message);
    uint8_t *bytes = rpc->call ? spi_call_reserve(rpc->call, size) : NULL;
    if (!bytes) {
        end(rpc, SPI_GRPC_RESOURCE_EXHAUSTED, "there is no memory for a request to the server");
        return;
    }
    spi_call_commit(rpc->call, protobuf_c_message_pack(message, bytes));
    spi_call_close_send(rpc->call);
}

static ProtobufCMessage *take(inspector_call *rpc, const ProtobufCMessageDescriptor *type) {
    const uint8_t *bytes = NULL;
    size_t size = 0;
    if (!spi_call_receive(rpc->call, &bytes, &size)) {
        const spi_call_status *status = spi_call_get_status(rpc->call);
        if (status) {
            end_with_status(rpc, status);
        }
        return NULL;
    }
    rpc->deadline = 0;
    ProtobufCMessage *message = spi_unpack(type, NULL, size, bytes);
    if (!message) {
        end(rpc, SPI_GRPC_INTERNAL, "%s sent a %s that cannot be read",
            spi_remote_address(rpc->remote), type->short_name);
    }
    return message;
}

/* The next message, which the caller frees; or NULL if the call has ended, or if none has come
 * after one wait of up to `wait_ms`. */
static ProtobufCMessage *receive_answer(inspector_call *rpc, const ProtobufCMessageDescriptor *type,
                                        int wait_ms) {
    ProtobufCMessage *message = rpc->ended ? NULL : take(rpc, type);
    if (message || rpc->ended) {
        return message;
    }
    spi_channel_wait(rpc->channel, wait_ms);
    message = take(rpc, type);
    if (!rpc->ended && rpc->deadline > 0 && spi_clock_seconds() >= rpc->deadline) {
        end(rpc, SPI_GRPC_DEADLINE_EXCEEDED, "%s did not answer within %g s",
            spi_remote_address(rpc->remote), rpc->patience_ms / 1000.0);
    }
    return message;
}

static void free_call(inspector_call *rpc) {
    spi_call_free(rpc->call);
    rpc->call = NULL;
}

/* ---- Questions ------------------------------------------------------------------------------- */

void spi_inspector_close(spi_inspector *inspector) {
    spi_channel_close(inspector->channel);
    inspector->channel = NULL;
}

static void connect_if_need_be(spi_inspector *inspector) {
    if (inspector->channel) {
        /* The server may have left since the last call. */
        spi_channel_pump(inspector->channel);
        if (spi_channel_failure(inspector->channel) || inspector->code == SPI_GRPC_UNAVAILABLE ||
            inspector->code == SPI_GRPC_DEADLINE_EXCEEDED) {
            spi_inspector_close(inspector);
        }
    }
    if (!inspector->channel) {
        inspector->channel = spi_remote_open_channel(inspector->remote);
    }
}

/* Returns a message of the type given, or NULL. */
static void *ask(spi_inspector *inspector, const char *method, const char *world,
                 const ProtobufCMessage *question, const ProtobufCMessageDescriptor *type,
                 spi_error *error) {
    connect_if_need_be(inspector);
    inspector_call rpc = {.remote = inspector->remote,
                          .channel = inspector->channel,
                          .patience_ms = inspector->patience_ms};
    send_request(&rpc, method, world, question);
    ProtobufCMessage *answer = NULL;
    while (!answer && !rpc.ended) {
        answer = receive_answer(&rpc, type, WAIT_MS);
    }
    free_call(&rpc);
    inspector->code = rpc.code;
    if (!answer) {
        spi_fail(error, "%s", rpc.error.message);
    }
    return answer;
}

/* Visits a page's items. Returns the next page's token, or NULL if the visitor has had enough. */
typedef char *page_reader(const void *page, const void *visitor, void *user);

typedef struct paged_question {
    const char *method;
    const char *world;
    const ProtobufCMessage *question;
    char **token; /* the question's */
    const ProtobufCMessageDescriptor *page_type;
    page_reader *read;
} paged_question;

static bool read_pages(spi_inspector *inspector, const paged_question *paged, const void *visitor,
                       void *user, spi_error *error) {
    ProtobufCMessage *page = NULL;
    do {
        ProtobufCMessage *last = page; /* holds the token */
        page =
            ask(inspector, paged->method, paged->world, paged->question, paged->page_type, error);
        protobuf_c_message_free_unpacked(last, NULL);
        if (!page) {
            return false;
        }
        *paged->token = paged->read(page, visitor, user);
    } while (*paged->token && **paged->token);
    protobuf_c_message_free_unpacked(page, NULL);
    return true;
}

static char *read_worlds(const void *page, const void *visitor, void *user) {
    const Sixphase__V1__ListWorldsReply *reply = page;
    spi_world_visitor *const *visit = visitor;
    for (size_t i = 0; i < reply->n_worlds; i++) {
        if (!(*visit)(user, reply->worlds[i])) {
            return NULL;
        }
    }
    return reply->next_page_token;
}

bool spi_inspector_list_worlds(spi_inspector *inspector, spi_world_visitor *visit, void *user,
                               spi_error *error) {
    Sixphase__V1__ListWorldsRequest question = SIXPHASE__V1__LIST_WORLDS_REQUEST__INIT;
    question.page_size = PAGE_SIZE;
    paged_question paged = {METHOD("ListWorlds"),
                            inspector->world,
                            &question.base,
                            &question.page_token,
                            &sixphase__v1__list_worlds_reply__descriptor,
                            read_worlds};
    return read_pages(inspector, &paged, (const void *)&visit, user, error);
}

static char *read_sessions(const void *page, const void *visitor, void *user) {
    const Sixphase__V1__ListSessionsReply *reply = page;
    spi_session_visitor *const *visit = visitor;
    for (size_t i = 0; i < reply->n_sessions; i++) {
        if (!(*visit)(user, reply->sessions[i])) {
            return NULL;
        }
    }
    return reply->next_page_token;
}

bool spi_inspector_list_sessions(spi_inspector *inspector, const char *world,
                                 spi_session_visitor *visit, void *user, spi_error *error) {
    Sixphase__V1__ListSessionsRequest question = SIXPHASE__V1__LIST_SESSIONS_REQUEST__INIT;
    question.world = (char *)spi_text_or_empty(world);
    question.page_size = PAGE_SIZE;
    paged_question paged = {METHOD("ListSessions"),
                            world,
                            &question.base,
                            &question.page_token,
                            &sixphase__v1__list_sessions_reply__descriptor,
                            read_sessions};
    return read_pages(inspector, &paged, (const void *)&visit, user, error);
}

static char *read_actions(const void *page, const void *visitor, void *user) {
    const Sixphase__V1__ListActionsReply *reply = page;
    spi_action_visitor *const *visit = visitor;
    for (size_t i = 0; i < reply->n_actions; i++) {
        if (!(*visit)(user, reply->actions[i])) {
            return NULL;
        }
    }
    return reply->next_page_token;
}

bool spi_inspector_list_actions(spi_inspector *inspector, const char *world,
                                spi_action_visitor *visit, void *user, spi_error *error) {
    Sixphase__V1__ListActionsRequest question = SIXPHASE__V1__LIST_ACTIONS_REQUEST__INIT;
    question.world = (char *)world;
    question.page_size = PAGE_SIZE;
    paged_question paged = {METHOD("ListActions"),
                            world,
                            &question.base,
                            &question.page_token,
                            &sixphase__v1__list_actions_reply__descriptor,
                            read_actions};
    return read_pages(inspector, &paged, (const void *)&visit, user, error);
}

Sixphase__V1__Session *spi_inspector_get_session(spi_inspector *inspector, const char *world,
                                                 uint64_t character, spi_error *error) {
    Sixphase__V1__SessionKey key = SIXPHASE__V1__SESSION_KEY__INIT;
    key.world = (char *)world;
    key.character = character;
    return ask(inspector, METHOD("GetSession"), world, &key.base,
               &sixphase__v1__session__descriptor, error);
}

/* ---- Watching a session ---------------------------------------------------------------------- */

struct spi_watch {
    inspector_call rpc; /* whose channel is ours */
    Sixphase__V1__SessionUpdate *update;
};

spi_watch *spi_watch_open(const spi_remote *remote, const char *world, uint64_t character) {
    spi_watch *watch = spi_allocate_zeroed(NULL, 1, sizeof *watch);
    spi_channel *channel = watch ? spi_remote_open_channel(remote) : NULL;
    if (!channel) {
        spi_release(NULL, watch);
        return NULL;
    }
    Sixphase__V1__WatchSessionRequest question = SIXPHASE__V1__WATCH_SESSION_REQUEST__INIT;
    question.world = (char *)world;
    question.character = character;
    watch->rpc = (inspector_call){.remote = remote, .channel = channel};
    send_request(&watch->rpc, METHOD("WatchSession"), world, &question.base);
    return watch;
}

void spi_watch_close(spi_watch *watch) {
    if (watch) {
        sixphase__v1__session_update__free_unpacked(watch->update, NULL);
        spi_channel_close(watch->rpc.channel);
        spi_release(NULL, watch);
    }
}

const Sixphase__V1__SessionUpdate *spi_watch_next(spi_watch *watch, int wait_ms) {
    sixphase__v1__session_update__free_unpacked(watch->update, NULL);
    watch->update = (Sixphase__V1__SessionUpdate *)receive_answer(
        &watch->rpc, &sixphase__v1__session_update__descriptor, wait_ms);
    return watch->update;
}

bool spi_watch_ended(const spi_watch *watch, spi_grpc_code *code, spi_error *error) {
    const inspector_call *rpc = &watch->rpc;
    *code = rpc->code;
    if (rpc->code != SPI_GRPC_OK) {
        spi_fail(error, "%s", rpc->error.message);
    }
    return rpc->ended;
}
