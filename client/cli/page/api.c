#include "client/cli/page/api.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "client/cli/page/response.h"
#include "client/cli/tools/inspector.h"
#include "client/cli/tools/remote.h"
#include "proto/json/print.h"

enum {
    /* A list is cut here. The page learns from the worlds' counts that there are more. */
    MAX_LIST_SIZE = 8 << 20,
};

/* A JSON array in the making. */
typedef struct listing {
    spi_buffer json;
    bool out_of_memory;
} listing;

static const char *argument(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

/* Frees `json`, which is NULL if memory ran out. */
static spi_page_response answer_with(char *json) {
    spi_page_response answer =
        json ? spi_page_response_json(json, strlen(json)) : (spi_page_response){0};
    free(json);
    return answer;
}

static spi_page_response answer_failure(const spi_inspector *inspector, const spi_error *error) {
    unsigned status = inspector->code == SPI_GRPC_NOT_FOUND           ? MHD_HTTP_NOT_FOUND
                      : inspector->code == SPI_GRPC_DEADLINE_EXCEEDED ? MHD_HTTP_GATEWAY_TIMEOUT
                                                                      : MHD_HTTP_BAD_GATEWAY;
    return spi_page_response_text(status, error->message);
}

static bool add(listing *list, const ProtobufCMessage *message) {
    char *json = spi_json_print(message);
    list->out_of_memory = !json ||
                          (list->json.size > 1 && !spi_buffer_append(&list->json, ",", 1)) ||
                          !spi_buffer_append(&list->json, json, strlen(json));
    free(json);
    return !list->out_of_memory && list->json.size < MAX_LIST_SIZE;
}

static bool add_world(void *user, const Sixphase__V1__World *world) {
    return add(user, &world->base);
}

/* Only what a row shows: the pose and the regions are most of a session. */
static bool add_session(void *user, const Sixphase__V1__Session *session) {
    Sixphase__V1__Session row = SIXPHASE__V1__SESSION__INIT;
    row.world = session->world;
    row.character = session->character;
    row.name = session->name;
    row.profile = session->profile;
    row.n_warnings = session->n_warnings;
    row.warnings = session->warnings;
    return add(user, &row.base);
}

static bool add_action(void *user, const Sixphase__V1__LearnedAction *action) {
    return add(user, &action->base);
}

typedef bool lister(spi_inspector *inspector, const char *world, listing *list, spi_error *error);

static bool list_worlds(spi_inspector *inspector, const char *world, listing *list,
                        spi_error *error) {
    (void)world;
    return spi_inspector_list_worlds(inspector, add_world, list, error);
}

static bool list_sessions(spi_inspector *inspector, const char *world, listing *list,
                          spi_error *error) {
    return spi_inspector_list_sessions(inspector, world, add_session, list, error);
}

static bool list_actions(spi_inspector *inspector, const char *world, listing *list,
                         spi_error *error) {
    return spi_inspector_list_actions(inspector, world, add_action, list, error);
}

static spi_page_response answer_list(spi_inspector *inspector, lister *fill, const char *world) {
    listing list = {0};
    if (!spi_buffer_append(&list.json, "[", 1)) {
        return (spi_page_response){0};
    }
    spi_error error;
    bool listed = fill(inspector, world, &list, &error);
    spi_page_response answer = {0};
    if (!listed) {
        answer = answer_failure(inspector, &error);
    } else if (!list.out_of_memory && spi_buffer_append(&list.json, "]", 1)) {
        answer = spi_page_response_json(list.json.bytes, list.json.size);
    }
    spi_buffer_free(&list.json);
    return answer;
}

static spi_page_response answer_about(const spi_remote *remote) {
    json_t *about = json_pack("{s:s}", "server", spi_remote_address(remote));
    char *json = json_dumps(about, JSON_COMPACT);
    json_decref(about);
    return answer_with(json);
}

static spi_page_response route(spi_inspector *inspector, struct MHD_Connection *connection,
                               const char *name) {
    const char *world = argument(connection, "world");
    if (strcmp(name, "about") == 0) {
        return answer_about(inspector->remote);
    }
    bool of_worlds = strcmp(name, "worlds") == 0;
    if (of_worlds || strcmp(name, "sessions") == 0) {
        return answer_list(inspector, of_worlds ? list_worlds : list_sessions, world);
    }
    if (strcmp(name, "actions") == 0) {
        return world ? answer_list(inspector, list_actions, world)
                     : spi_page_response_text(MHD_HTTP_BAD_REQUEST, "give a world");
    }
    return spi_page_response_text(MHD_HTTP_NOT_FOUND, "there is no such question");
}

spi_page_response spi_page_api(const spi_remote *remote, struct MHD_Connection *connection,
                               const char *name) {
    spi_inspector inspector = {.remote = remote};
    spi_page_response answer = route(&inspector, connection, name);
    spi_inspector_close(&inspector);
    return answer;
}
