#include "client/cli/page/api.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "client/cli/page/response.h"
#include "client/cli/tools/inspector.h"
#include "client/cli/tools/remote.h"
#include "proto/json/print.h"

enum {
    /* The longest that a quiet stream takes to notice a closed page, or Ctrl-C. */
    WAIT_MS = 250,
    BLOCK_SIZE = 16 << 10,
    /* A list is cut here. The page learns from the worlds' counts that there are more. */
    MAX_LIST_SIZE = 8 << 20,
};

typedef struct event_stream {
    spi_watch *watch;
    spi_buffer unsent; /* of one event */
    bool ended;
} event_stream;

/* ---- A session's updates --------------------------------------------------------------------- */

/* `text` is one line. */
static bool queue(event_stream *stream, const char *opening, const char *text) {
    return spi_buffer_append(&stream->unsent, opening, strlen(opening)) &&
           spi_buffer_append(&stream->unsent, text, strlen(text)) &&
           spi_buffer_append(&stream->unsent, "\n\n", 2);
}

static bool queue_next(event_stream *stream) {
    const Sixphase__V1__SessionUpdate *update = spi_watch_next(stream->watch, WAIT_MS);
    if (update) {
        char *json = spi_json_print(&update->base);
        bool queued = json && queue(stream, "data: ", json);
        free(json);
        return queued;
    }
    spi_grpc_code code;
    spi_error error;
    stream->ended = spi_watch_ended(stream->watch, &code, &error);
    if (stream->ended) {
        return queue(stream, "event: end\ndata: ",
                     code == SPI_GRPC_OK ? "the session has ended" : error.message);
    }
    /* A comment, since only a write shows that the browser has gone. */
    return queue(stream, ":", "");
}

static ssize_t read_events(void *user, uint64_t position, char *bytes, size_t capacity) {
    (void)position;
    event_stream *stream = user;
    if (stream->unsent.size == 0 && stream->ended) {
        return MHD_CONTENT_READER_END_OF_STREAM;
    }
    if (stream->unsent.size == 0 && !queue_next(stream)) {
        return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    size_t size = stream->unsent.size < capacity ? stream->unsent.size : capacity;
    memcpy(bytes, stream->unsent.bytes, size);
    spi_buffer_consume(&stream->unsent, size);
    return (ssize_t)size;
}

static void free_stream(void *user) {
    event_stream *stream = user;
    spi_watch_close(stream->watch);
    spi_buffer_free(&stream->unsent);
    free(stream);
}

/* A session's updates as server-sent events.
 *
 * Each message is a SessionUpdate in JSON, and a last event, "end", says why no more come. The next
 * update is taken only when the browser has taken the last, so a slow browser holds the server
 * back, which then drops updates and says how many. It borrows `remote` until the connection
 * closes. */
static spi_page_response page_events(const spi_remote *remote, const char *world,
                                     uint64_t character) {
    spi_page_response answer = {MHD_HTTP_OK, "text/event-stream"};
    event_stream *stream = calloc(1, sizeof *stream);
    if (!stream) {
        return answer;
    }
    stream->watch = spi_watch_open(remote, world, character);
    if (stream->watch) {
        answer.body = MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read_events,
                                                        stream, free_stream);
    }
    if (!answer.body) {
        free_stream(stream);
    }
    return answer;
}

/* ---- Questions ------------------------------------------------------------------------------- */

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
    bool absent = inspector->code == SPI_GRPC_NOT_FOUND;
    return spi_page_response_text(absent ? MHD_HTTP_NOT_FOUND : MHD_HTTP_BAD_GATEWAY,
                                  error->message);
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

static spi_page_response answer_session(spi_inspector *inspector, const char *world,
                                        uint64_t character) {
    spi_error error;
    Sixphase__V1__Session *session = spi_inspector_get_session(inspector, world, character, &error);
    if (!session) {
        return answer_failure(inspector, &error);
    }
    char *json = spi_json_print(&session->base);
    sixphase__v1__session__free_unpacked(session, NULL);
    return answer_with(json);
}

static spi_page_response answer_about(const spi_remote *remote) {
    json_t *about = json_pack("{s:s}", "server", spi_remote_address(remote));
    char *json = json_dumps(about, JSON_COMPACT);
    json_decref(about);
    return answer_with(json);
}

static bool read_character(const char *text, uint64_t *character) {
    if (!text || !*text || text[strspn(text, "0123456789")]) {
        return false;
    }
    errno = 0;
    *character = strtoull(text, NULL, 10);
    return errno == 0;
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
    bool watching = strcmp(name, "watch") == 0;
    if (!watching && strcmp(name, "session") != 0) {
        return spi_page_response_text(MHD_HTTP_NOT_FOUND, "there is no such question");
    }
    uint64_t character = 0;
    if (!world || !read_character(argument(connection, "character"), &character)) {
        return spi_page_response_text(MHD_HTTP_BAD_REQUEST,
                                      "give a world, and a character's 64-bit id");
    }
    return watching ? page_events(inspector->remote, world, character)
                    : answer_session(inspector, world, character);
}

spi_page_response spi_page_api(const spi_remote *remote, struct MHD_Connection *connection,
                               const char *name) {
    spi_inspector inspector = {.remote = remote};
    spi_page_response answer = route(&inspector, connection, name);
    spi_inspector_close(&inspector);
    return answer;
}
