#include "client/sdk/remote/remote.h"

enum {
    MAX_BACKLOG = 32 << 20 /* bytes queued, or flushed and not yet taken by the socket */
};

static size_t unsent(const spi_stream *stream) {
    return stream->call ? spi_call_unsent(stream->call) : 0;
}

SPI_RARE static sp_status refuse_backlog(const spi_stream *stream, spi_error *error) {
    return spi_refuse(error, SP_OVER_LIMIT, "%d MiB wait to be sent, which is the limit; %s",
                      MAX_BACKLOG >> 20,
                      stream->held > 0 || unsent(stream) > stream->outbox.ticks.size
                          ? "the server is not keeping up, or sp_poll is not being called"
                          : "call sp_flush once a frame");
}

/* Or keeps its commands for one that it expects. */
static bool has_server(const spi_remote_backend *remote) {
    return remote->connection == SP_CONNECTION_CONNECTING ||
           remote->connection == SP_CONNECTION_CONNECTED;
}

static bool sends(const spi_remote_backend *remote) {
    return has_server(remote) || remote->rebuilding;
}

uint64_t spi_remote_backend_next_tick(const spi_remote_backend *remote) {
    return sends(remote) ? remote->stream.outbox.sequence : UINT64_MAX;
}

static sp_status admit(const spi_remote_backend *remote, spi_error *error) {
    const spi_stream *stream = &remote->stream;
    bool fits = unsent(stream) + stream->outbox.ticks.size < MAX_BACKLOG || remote->rebuilding;
    return fits ? SP_OK : refuse_backlog(stream, error);
}

static sp_status define(spi_backend *backend, spi_profile *profile, spi_error *error) {
    spi_remote_backend *remote = (spi_remote_backend *)backend;
    sp_status status = sends(remote) ? admit(remote, error) : SP_OK;
    if (status == SP_OK && sends(remote) &&
        !spi_outbox_add_profile(&remote->stream.outbox, profile)) {
        return spi_refuse_memory(error, "to send a profile");
    }
    return status;
}

/* An open or a close is noted for when its reply comes. */
SPI_RARE static bool add_change(spi_remote_backend *remote, spi_character *character,
                                const spi_command *command) {
    spi_stream *stream = &remote->stream;
    const spi_character *earlier =
        spi_table_find(&remote->client->characters, spi_id_key(character->id));
    if (!spi_acked_sessions_prepare(&stream->sessions) ||
        !spi_outbox_add(&stream->outbox, character, command, earlier ? earlier->profile : NULL)) {
        return false;
    }
    spi_command_place place = {stream->outbox.sequence, stream->outbox.draft.commands - 1};
    spi_acked_sessions_expect(&stream->sessions, place, character->id,
                              command->kind == SPI_COMMAND_OPEN ? character : NULL);
    return true;
}

static sp_status send_command(spi_remote_backend *remote, spi_character *character,
                              const spi_command *command, spi_error *error) {
    if (!sends(remote)) {
        remote->poses_dropped += command->kind == SPI_COMMAND_SNAPSHOT;
        return SP_OK;
    }
    sp_status status = admit(remote, error);
    if (status != SP_OK) {
        return status;
    }
    bool added = command->kind == SPI_COMMAND_OPEN || command->kind == SPI_COMMAND_CLOSE
                     ? add_change(remote, character, command)
                     : spi_outbox_add(&remote->stream.outbox, character, command, NULL);
    return added ? SP_OK : spi_refuse_memory(error, "to send a command");
}

__attribute__((flatten)) static sp_status run(spi_backend *backend, spi_character *character,
                                              const spi_command *command, spi_error *error) {
    spi_remote_backend *remote = (spi_remote_backend *)backend;
    bool asks = command->kind == SPI_COMMAND_LOCOMOTION && remote->answers_for_servers;
    sp_status status =
        asks ? spi_pending_rates_prepare(&remote->pending_rates, sends(remote), error) : SP_OK;
    if (status == SP_OK) {
        status = send_command(remote, character, command, error);
    }
    if (status == SP_OK && asks) {
        spi_pending_rates_add(&remote->pending_rates, spi_remote_backend_next_tick(remote),
                              character, command->locomotion);
    }
    return status;
}

static sp_status flush(spi_backend *backend, spi_error *error) {
    return spi_recovery_flush((spi_remote_backend *)backend)
               ? SP_OK
               : spi_refuse_memory(error, "to send a tick");
}

static void begin_poll(spi_backend *backend) {
    spi_remote_backend *remote = (spi_remote_backend *)backend;
    /* So that the server's ticks end where those of the world that it mirrors do. */
    if (remote->client->in_process && sends(remote)) {
        spi_stream_seal(&remote->stream);
    }
    remote->tended = false;
    spi_recovery_listen(remote);
}

/* Once its replies have been read, tells what a server that has gone never will. Returns false if
 * memory ran out first. */
static bool settle(spi_remote_backend *remote) {
    sp_client *client = remote->client;
    if (remote->stream.phase == SPI_STREAM_OVER) {
        if (remote->stream.has_answered && !spi_totals_end_world(client)) {
            return false;
        }
        remote->stream.has_answered = false;
        spi_recovery_settle(remote);
    }
    return has_server(remote) || spi_pending_rates_answer(&remote->pending_rates, client, NULL);
}

static size_t next_events(spi_backend *backend, sp_event *events, size_t capacity) {
    spi_remote_backend *remote = (spi_remote_backend *)backend;
    size_t count = spi_read_replies(remote, events, capacity);
    if (count == 0 && settle(remote) && !remote->tended) {
        remote->tended = true;
        spi_recovery_tend(remote);
        settle(remote);
    }
    return count;
}

bool spi_remote_backend_is_away(const spi_remote_backend *remote) {
    return remote->connection == SP_CONNECTION_CUT_OFF && remote->answers_for_servers &&
           !remote->stream.has_answered && remote->pending_rates.size == 0;
}

void spi_remote_backend_cut_off(spi_remote_backend *remote) {
    remote->owes_replay |=
        remote->answers_for_servers && remote->connection != SP_CONNECTION_CUT_OFF;
    remote->connection = SP_CONNECTION_CUT_OFF;
}

void spi_remote_backend_give_up(spi_remote_backend *remote, const spi_error *cause) {
    spi_stream_end(remote, "%s", cause->message);
    if (remote->connection != SP_CONNECTION_ENDED) {
        spi_remote_backend_cut_off(remote);
    }
}

static void get_state(const spi_backend *backend, sp_state *state) {
    const spi_remote_backend *remote = (const spi_remote_backend *)backend;
    const spi_stream *stream = &remote->stream;
    state->connection = remote->connection;
    state->ticks_sent = stream->ticks.sent;
    state->ticks_answered = stream->ticks.answered;
    state->ticks_in_flight = stream->ticks.sent - spi_stream_reached(stream);
    state->reconnects = remote->recovery.reconnects;
    state->poses_dropped = remote->client->in_process ? 0 : remote->poses_dropped;
    state->cause = stream->cause.message;
}

static void end(spi_backend *backend) {
    spi_remote_backend *remote = (spi_remote_backend *)backend;
    spi_stream_free(&remote->stream);
    spi_route_free(&remote->route);
    spi_pending_rates_free(&remote->pending_rates);
    spi_release(&remote->client->allocator, remote);
}

sp_status spi_remote_backend_create(sp_client *client, const sp_options *options,
                                    const spi_client_hooks *hooks, spi_error *error) {
    spi_remote_backend *remote = spi_allocate_zeroed(&client->allocator, 1, sizeof *remote);
    if (!remote) {
        return SP_NO_MEMORY;
    }
    remote->backend = (spi_backend){define, run, flush, begin_poll, next_events, get_state, end};
    remote->client = client;
    remote->hooks = hooks ? *hooks : (spi_client_hooks){0};
    remote->connection = SP_CONNECTION_CONNECTING;
    remote->pending_rates.allocator = &client->allocator;
    remote->answers_for_servers = !client->in_process && !remote->hooks.server_only;
    spi_stream_init(&remote->stream, &client->allocator);
    sp_status status =
        spi_route_init(&remote->route, options, remote->hooks.seed, &client->allocator, error);
    if (status != SP_OK) {
        end(&remote->backend);
        return status;
    }
    if (remote->hooks.identity) {
        remote->route.identity = remote->hooks.identity;
    }
    client->remote = remote;
    spi_recovery_start(remote);
    return SP_OK;
}
