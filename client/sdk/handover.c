/* The two ways in which a server and a world in this process work together. Neither knows of the
 * other.
 *
 * Mirroring: the local world answers, and the server is only shown the same commands.
 * Failing over: the server answers, and a local world stands in while the client is cut off. */
#include "client/sdk/local/local.h"
#include "client/sdk/rebuild.h"
#include "client/sdk/remote/remote.h"

typedef struct pair {
    spi_backend backend;
    sp_client *client;
    spi_backend *remote;
    spi_backend *local; /* in a failover, NULL while a server answers */
    uint64_t rebuilds;  /* the client's, once the stand-in had been given the world */
    bool owes_ends;     /* of the cycles of a stand-in that has gone */
} pair;

static void get_state(const spi_backend *backend, sp_state *state) {
    const pair *self = (const pair *)backend;
    self->remote->get_state(self->remote, state);
    if (state->connection == SP_CONNECTION_ENDED) { /* the client overrules this if it has too */
        state->connection = SP_CONNECTION_CUT_OFF;
    }
}

static size_t poll_remote(spi_backend *backend, sp_event *events, size_t capacity) {
    spi_backend *remote = ((pair *)backend)->remote;
    return remote->poll(remote, events, capacity);
}

static void end(spi_backend *backend) {
    pair *self = (pair *)backend;
    if (self->local) {
        self->local->end(self->local);
    }
    self->remote->end(self->remote);
    spi_release(&self->client->allocator, self);
}

/* ---- Mirroring ------------------------------------------------------------------------------- */

/* A mirror that has missed anything is rebuilt, and the game never hears of it. */
static sp_status check_mirror(pair *self, sp_status status, const spi_error *cause) {
    if (status != SP_OK) {
        spi_remote_backend_give_up(self->client->remote, cause);
    }
    return SP_OK;
}

static sp_status mirror_define(spi_backend *backend, spi_profile *profile, spi_error *error) {
    pair *self = (pair *)backend;
    spi_error cause;
    sp_status status = self->local->define(self->local, profile, error);
    return status != SP_OK
               ? status
               : check_mirror(self, self->remote->define(self->remote, profile, &cause), &cause);
}

static sp_status mirror_run(spi_backend *backend, spi_character *character,
                            const spi_command *command, spi_error *error) {
    pair *self = (pair *)backend;
    spi_error cause;
    sp_status status = self->local->run(self->local, character, command, error);
    return status != SP_OK
               ? status
               : check_mirror(self, spi_rebuilt_run(self->remote, character, command, &cause),
                              &cause);
}

static sp_status mirror_flush(spi_backend *backend, spi_error *error) {
    pair *self = (pair *)backend;
    spi_error cause;
    check_mirror(self, self->remote->flush(self->remote, &cause), &cause);
    return self->local->flush(self->local, error);
}

static void mirror_listen(spi_backend *backend) {
    pair *self = (pair *)backend;
    self->local->listen(self->local);
    self->remote->listen(self->remote);
}

static const spi_backend MIRROR = {mirror_define, mirror_run, mirror_flush, mirror_listen,
                                   poll_remote,   get_state,  end};

/* ---- Failing over ---------------------------------------------------------------------------- */

static spi_backend *serving(spi_backend *backend) {
    pair *self = (pair *)backend;
    return self->local ? self->local : self->remote;
}

static sp_status failover_define(spi_backend *backend, spi_profile *profile, spi_error *error) {
    return serving(backend)->define(serving(backend), profile, error);
}

static sp_status failover_run(spi_backend *backend, spi_character *character,
                              const spi_command *command, spi_error *error) {
    return spi_rebuilt_run(serving(backend), character, command, error);
}

static sp_status failover_flush(spi_backend *backend, spi_error *error) {
    pair *self = (pair *)backend;
    sp_status status = self->remote->flush(self->remote, error);
    return status == SP_OK && self->local ? self->local->flush(self->local, error) : status;
}

static void failover_listen(spi_backend *backend) {
    spi_backend *remote = ((pair *)backend)->remote;
    remote->listen(remote);
}

/* Its memory may be needed to reach a server. */
static void drop_stand_in(pair *self) {
    self->local->end(self->local);
    self->local = NULL;
    spi_event_queue_trim(&self->client->events, 1);
}

/* If memory runs out there is no stand-in, and the next poll tries again. */
static void take_over(pair *self) {
    self->local = spi_local_backend_create(self->client);
    if (self->local && !spi_rebuild_world(self->client, self->local)) {
        drop_stand_in(self);
    }
    self->rebuilds = self->client->rebuilds;
}

static void hand_back(pair *self) {
    self->local->flush(self->local, NULL);
    drop_stand_in(self);
    self->owes_ends = !spi_totals_end_world(self->client);
}

/* Hands change only here, once all that the one before had to say has been told. */
static size_t failover_poll(spi_backend *backend, sp_event *events, size_t capacity) {
    pair *self = (pair *)backend;
    self->owes_ends = self->owes_ends && !spi_totals_end_world(self->client);
    if (self->owes_ends || self->client->events.count > 0) {
        return 0;
    }
    size_t count = poll_remote(backend, events, capacity);
    if (count > 0) {
        return count;
    }
    bool needed = spi_remote_backend_is_away(self->client->remote);
    /* A rebuild that a server did not see through has left the characters ready for a new world. */
    if (self->local && (!needed || self->rebuilds != self->client->rebuilds)) {
        hand_back(self);
    }
    if (needed && !self->local && !self->owes_ends) {
        take_over(self);
    }
    return 0;
}

static const spi_backend FAILOVER = {
    failover_define, failover_run, failover_flush, failover_listen, failover_poll, get_state, end};

sp_status spi_start_with_server(sp_client *client, const sp_options *options,
                                const spi_client_hooks *hooks, spi_error *error) {
    sp_status status = spi_remote_backend_create(client, options, hooks, error);
    if (status != SP_OK) {
        return status;
    }
    spi_backend *remote = client->backend = &client->remote->backend;
    pair *self = spi_allocate(&client->allocator, sizeof *self);
    if (!self) {
        return SP_NO_MEMORY;
    }
    *self = (pair){client->in_process ? MIRROR : FAILOVER, client, remote};
    client->backend = &self->backend;
    self->local = client->in_process ? spi_local_backend_create(client) : NULL;
    return client->in_process && !self->local ? SP_NO_MEMORY : SP_OK;
}
