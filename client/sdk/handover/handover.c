#include "client/sdk/handover/handover.h"

#include "client/sdk/local/local.h"

static void get_state(const spi_backend *backend, sp_state *state) {
    const spi_pair *self = (const spi_pair *)backend;
    self->remote->get_state(self->remote, state);
    state->poses_dropped -=
        self->poses_replayed < state->poses_dropped ? self->poses_replayed : state->poses_dropped;
    if (state->connection == SP_CONNECTION_ENDED) { /* the client overrules this if it has too */
        state->connection = SP_CONNECTION_CUT_OFF;
    }
}

static void end(spi_backend *backend) {
    spi_pair *self = (spi_pair *)backend;
    if (self->local) {
        self->local->end(self->local);
    }
    spi_journal_free(&self->journal);
    self->remote->end(self->remote);
    spi_release(&self->client->allocator, self);
}

sp_status spi_start_with_server(sp_client *client, const sp_options *options,
                                const spi_client_hooks *hooks, spi_error *error) {
    sp_status status = spi_remote_backend_create(client, options, hooks, error);
    if (status != SP_OK) {
        return status;
    }
    spi_backend *remote = client->backend = &client->remote->backend;
    spi_pair *self = spi_allocate(&client->allocator, sizeof *self);
    if (!self) {
        return SP_NO_MEMORY;
    }
    *self = (spi_pair){
        {.get_state = get_state, .end = end}, client, remote, .journal = spi_journal_make(client)};
    client->backend = &self->backend;
    if (!client->in_process) {
        spi_failover_install(&self->backend);
        return SP_OK;
    }
    spi_mirror_install(&self->backend);
    self->local = spi_local_backend_create(client);
    return self->local ? SP_OK : SP_NO_MEMORY;
}
