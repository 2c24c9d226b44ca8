#include "client/cli/page/relay.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "client/cli/page/verdicts.h"
#include "client/cli/page/websocket.h"
#include "client/cli/tools/inspector.h"
#include "proto/json/print.h"

enum {
    WAIT_MS = 100 /* the longest that a quiet relay takes to notice a closed tab, or Ctrl-C */
};

static const double QUIET_SECONDS = 0.4;

typedef struct session_key {
    const char *world;
    uint64_t character;
} session_key;

typedef struct relay {
    session_key key;
    spi_websocket socket;
    spi_watch *watch;
    spi_inspector inspector; /* asks after a quiet session */
    spi_run recent;          /* what the verdicts are made from */
    double last_sent;        /* by spi_clock_seconds; 0 before the first message */
} relay;

static bool read_key(struct MHD_Connection *connection, session_key *key) {
    key->world = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "world");
    const char *id = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "character");
    if (!key->world || !id || !*id || id[strspn(id, "0123456789")]) {
        return false;
    }
    errno = 0;
    key->character = strtoull(id, NULL, 10);
    return errno == 0;
}

/* Sends these pieces as one message. One that is NULL stands for a lack of memory. */
static bool send_pieces(relay *self, const char *const *pieces, size_t count) {
    spi_buffer text = {0};
    bool whole = true;
    for (size_t i = 0; whole && i < count; i++) {
        whole = pieces[i] && spi_buffer_append(&text, pieces[i], strlen(pieces[i]));
    }
    bool sent = whole && spi_websocket_send(&self->socket, (const char *)text.bytes, text.size);
    spi_buffer_free(&text);
    self->last_sent = spi_clock_seconds();
    return sent;
}

static bool send_update(relay *self, const Sixphase__V1__SessionUpdate *update) {
    char *json = spi_json_print(&update->base);
    char *verdicts = spi_page_verdicts(&self->recent, update);
    const char *const pieces[] = {"{\"update\":", json, ",\"verdicts\":", verdicts, "}"};
    bool sent = send_pieces(self, pieces, SPI_COUNT(pieces));
    free(json);
    free(verdicts);
    return sent;
}

/* A character that no tick names has no updates, but it does gain warnings. If the server fails to
 * answer, nothing is sent: the tab notices the silence, and the watch any other failure. */
static bool send_quiet_session(relay *self) {
    spi_error error;
    Sixphase__V1__Session *session =
        spi_inspector_get_session(&self->inspector, self->key.world, self->key.character, &error);
    if (!session) {
        self->last_sent = spi_clock_seconds();
        return true;
    }
    char *json = spi_json_print(&session->base);
    const char *const pieces[] = {"{\"quiet\":", json, "}"};
    bool sent = send_pieces(self, pieces, SPI_COUNT(pieces));
    free(json);
    sixphase__v1__session__free_unpacked(session, NULL);
    return sent;
}

static const char *kind_of_end(spi_grpc_code code) {
    switch (code) {
    case SPI_GRPC_OK:
    case SPI_GRPC_NOT_FOUND:
        return "gone";
    case SPI_GRPC_DEADLINE_EXCEEDED:
        return "silent";
    case SPI_GRPC_RESOURCE_EXHAUSTED:
        return "full";
    default:
        return "failed";
    }
}

static void send_end(relay *self, spi_grpc_code code, const char *reason) {
    json_t *end = json_pack("{s:s,s:o?}", "end", kind_of_end(code), "reason", json_string(reason));
    char *json = json_dumps(end, JSON_COMPACT);
    (void)send_pieces(self, (const char *const[]){json}, 1);
    free(json);
    json_decref(end);
}

/* False once there is no more to send, or nobody to send it to. */
static bool pass_on_next(relay *self) {
    const Sixphase__V1__SessionUpdate *update = spi_watch_next(self->watch, WAIT_MS);
    if (update) {
        return send_update(self, update);
    }
    spi_grpc_code code;
    spi_error error = {0};
    if (spi_watch_ended(self->watch, &code, &error)) {
        send_end(self, code, error.message);
        return false;
    }
    bool quiet = self->last_sent > 0 && spi_clock_seconds() - self->last_sent >= QUIET_SECONDS;
    return !quiet || send_quiet_session(self);
}

static void serve(void *user, struct MHD_Connection *connection, void *state, const char *early,
                  size_t early_size, MHD_socket descriptor,
                  struct MHD_UpgradeResponseHandle *handle) {
    (void)state, (void)early, (void)early_size;
    const spi_page *page = user;
    relay self = {.socket = {descriptor, handle, &page->stopping},
                  .inspector = {.remote = page->remote}};
    if (read_key(connection, &self.key)) {
        self.watch = spi_watch_open(page->remote, self.key.world, self.key.character);
    }
    while (self.watch && spi_websocket_is_open(&self.socket) && pass_on_next(&self)) {
    }
    spi_watch_close(self.watch);
    spi_inspector_close(&self.inspector);
    spi_run_free(&self.recent);
    spi_websocket_close(&self.socket);
}

spi_page_response spi_page_relay(spi_page *page, struct MHD_Connection *connection) {
    if (!read_key(connection, &(session_key){0})) {
        return spi_page_response_text(MHD_HTTP_BAD_REQUEST,
                                      "give a world, and a character's 64-bit id");
    }
    return spi_websocket_accept(connection, serve, page);
}
