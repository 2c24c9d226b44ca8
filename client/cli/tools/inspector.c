#include "client/cli/tools/inspector.h"

#include "base/text.h"
#include "client/cli/tools/request.h"

enum {
    /* The server builds a page between two ticks, so a large one would delay a game. */
    PAGE_SIZE = 200,
    WAIT_MS = 100,
};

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
    spi_request request = {.remote = inspector->remote,
                           .channel = inspector->channel,
                           .patience_ms = inspector->patience_ms};
    spi_request_send(&request, method, world, question);
    ProtobufCMessage *answer = NULL;
    while (!answer && !request.ended) {
        answer = spi_request_receive(&request, type, WAIT_MS);
    }
    spi_request_free(&request);
    inspector->code = request.code;
    if (!answer) {
        spi_fail(error, "%s", request.error.message);
    }
    return answer;
}

bool spi_inspector_list_worlds(spi_inspector *inspector, spi_world_visitor *visit, void *user,
                               spi_error *error) {
    Sixphase__V1__ListWorldsRequest question = SIXPHASE__V1__LIST_WORLDS_REQUEST__INIT;
    question.page_size = PAGE_SIZE;
    Sixphase__V1__ListWorldsReply *page = NULL;
    for (bool more = true; more;) {
        Sixphase__V1__ListWorldsReply *last = page;
        page = ask(inspector, SPI_INSPECTOR_METHOD("ListWorlds"), inspector->world, &question.base,
                   &sixphase__v1__list_worlds_reply__descriptor, error);
        sixphase__v1__list_worlds_reply__free_unpacked(last, NULL);
        if (!page) {
            return false;
        }
        for (size_t i = 0; more && i < page->n_worlds; i++) {
            more = visit(user, page->worlds[i]);
        }
        question.page_token = page->next_page_token;
        more = more && *question.page_token;
    }
    sixphase__v1__list_worlds_reply__free_unpacked(page, NULL);
    return true;
}

bool spi_inspector_list_sessions(spi_inspector *inspector, const char *world,
                                 spi_session_visitor *visit, void *user, spi_error *error) {
    Sixphase__V1__ListSessionsRequest question = SIXPHASE__V1__LIST_SESSIONS_REQUEST__INIT;
    question.world = (char *)spi_text_or_empty(world);
    question.page_size = PAGE_SIZE;
    Sixphase__V1__ListSessionsReply *page = NULL;
    for (bool more = true; more;) {
        Sixphase__V1__ListSessionsReply *last = page;
        page = ask(inspector, SPI_INSPECTOR_METHOD("ListSessions"), world, &question.base,
                   &sixphase__v1__list_sessions_reply__descriptor, error);
        sixphase__v1__list_sessions_reply__free_unpacked(last, NULL);
        if (!page) {
            return false;
        }
        for (size_t i = 0; more && i < page->n_sessions; i++) {
            more = visit(user, page->sessions[i]);
        }
        question.page_token = page->next_page_token;
        more = more && *question.page_token;
    }
    sixphase__v1__list_sessions_reply__free_unpacked(page, NULL);
    return true;
}

Sixphase__V1__Session *spi_inspector_get_session(spi_inspector *inspector, const char *world,
                                                 uint64_t character, spi_error *error) {
    Sixphase__V1__SessionKey key = SIXPHASE__V1__SESSION_KEY__INIT;
    key.world = (char *)world;
    key.character = character;
    return ask(inspector, SPI_INSPECTOR_METHOD("GetSession"), world, &key.base,
               &sixphase__v1__session__descriptor, error);
}
