/* The server answers. A world in this process stands in while the client is cut off, beginning with
 * what the server left unanswered, and serves the characters that the server has no room for. */
#include "client/sdk/handover/overflow.h"
#include "client/sdk/handover/replay.h"
#include "client/sdk/local/local.h"
#include "client/sdk/rebuild.h"

static sp_status define(spi_backend *backend, spi_profile *profile, spi_error *error) {
    spi_pair *self = (spi_pair *)backend;
    spi_backend *serving = self->stands_in ? self->local : self->remote;
    return serving->define(serving, profile, error);
}

/* Whatever has gone wrong, a new world can be built from what the client knows. */
SPI_RARE static void start_over(spi_pair *self) {
    spi_error cause;
    spi_refuse_memory(&cause, "for the characters that its server has no room for");
    spi_remote_backend_give_up(self->client->remote, &cause);
}

/* A character that is opened again gets a new chance on the server. */
SPI_RARE static void dismiss_replaced(spi_pair *self, uint64_t id) {
    spi_character *earlier = spi_table_find(&self->client->characters, spi_id_key(id));
    if (earlier && !spi_replay_dismiss(self, earlier, SP_END_RESET)) {
        start_over(self);
    }
}

static sp_status run(spi_backend *backend, spi_character *character, const spi_command *command,
                     spi_error *error) {
    spi_pair *self = (spi_pair *)backend;
    const spi_remote_backend *remote = self->client->remote;
    if (self->local &&
        (self->stands_in || (character && spi_character_overflows(self->client, character)))) {
        return spi_rebuilt_run(self->local, character, command, error);
    }
    bool journals = character && spi_remote_backend_is_covered(remote);
    if (journals && !spi_journal_prepare(&self->journal, character, command)) {
        return spi_refuse_memory(error, "to keep a command until it is answered");
    }
    sp_status status = spi_rebuilt_run(self->remote, character, command, error);
    if (status == SP_OK && journals) {
        spi_journal_add(&self->journal, spi_remote_backend_next_tick(remote), character, command);
    }
    if (status == SP_OK && self->local && command->kind == SPI_COMMAND_OPEN) {
        dismiss_replaced(self, command->character);
    }
    return status;
}

static sp_status flush(spi_backend *backend, spi_error *error) {
    spi_pair *self = (spi_pair *)backend;
    sp_status status = self->remote->flush(self->remote, error);
    return status == SP_OK && self->local ? self->local->flush(self->local, error) : status;
}

static void begin_poll(spi_backend *backend) {
    spi_backend *remote = ((spi_pair *)backend)->remote;
    remote->listen(remote);
}

/* Its memory may be needed to reach a server. */
static void drop_local(spi_pair *self) {
    self->local->end(self->local);
    self->local = NULL;
    self->stands_in = false;
    spi_event_queue_trim(&self->client->events, 1);
}

/* The same, and the game is told that its cycles and forecasts are over. */
static void abandon_local(spi_pair *self) {
    drop_local(self);
    self->owes_ends = !spi_totals_end_world(self->client);
}

/* If memory runs out there is no stand-in, what was unanswered is lost, and the next poll tries
 * again. */
static void take_over(spi_pair *self) {
    sp_client *client = self->client;
    self->local = spi_local_backend_create(client);
    self->stands_in = self->local != NULL;
    if (self->local && !(spi_rebuild_world(client, self->local) &&
                         spi_replay(self, client->remote->stream.last_answered, NULL))) {
        abandon_local(self);
    }
    self->rebuilds = client->rebuilds;
    client->remote->owes_replay = false;
    spi_journal_free(&self->journal);
}

static void hand_back(spi_pair *self) {
    self->local->flush(self->local, NULL);
    abandon_local(self);
}

/* While the world moves from a server that drains, that server's cycles are still open. */
static void follow_move(spi_pair *self) {
    if (self->local && !self->stands_in && self->rebuilds != self->client->rebuilds) {
        if (!spi_overflow_dismiss_all(self)) {
            start_over(self);
        }
        drop_local(self);
    }
}

static void change_hands(spi_pair *self) {
    spi_remote_backend *remote = self->client->remote;
    bool needed = spi_remote_backend_is_away(remote);
    /* A rebuild that a server did not see through has left the characters ready for a new world. */
    if (self->stands_in && (!needed || self->rebuilds != self->client->rebuilds)) {
        hand_back(self);
    }
    if (needed && self->local && !self->stands_in) {
        abandon_local(self);
    }
    if (needed && !self->local && !self->owes_ends) {
        take_over(self);
    }
    spi_journal_forget_through(&self->journal, remote->stream.last_answered);
}

/* Hands change only here, once all that the one before had to say has been told. */
static size_t next_events(spi_backend *backend, sp_event *events, size_t capacity) {
    spi_pair *self = (spi_pair *)backend;
    follow_move(self);
    self->owes_ends = self->owes_ends && !spi_totals_end_world(self->client);
    if (self->owes_ends || self->client->events.count > 0) {
        return 0;
    }
    size_t count = spi_read_replies(self->client->remote, events, capacity);
    if (count > 0) {
        return count;
    }
    /* First, since a stream's refusals are forgotten once its end is settled. */
    if (!spi_overflow_tend(self)) {
        start_over(self);
    }
    count = self->remote->poll(self->remote, events, capacity);
    follow_move(self);
    change_hands(self);
    return count;
}

void spi_failover_install(spi_backend *backend) {
    *backend = (spi_backend){define,      run, flush, begin_poll, next_events, backend->get_state,
                             backend->end};
}
