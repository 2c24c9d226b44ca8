/* The local world answers, and the server is only shown the same commands. */
#include "client/sdk/handover/handover.h"
#include "client/sdk/rebuild.h"

/* A mirror that has missed anything is rebuilt, and the game never hears of it. */
static sp_status check_mirror(spi_pair *self, sp_status status, const spi_error *cause) {
    if (status != SP_OK) {
        spi_remote_backend_give_up(self->client->remote, cause);
    }
    return SP_OK;
}

static sp_status define(spi_backend *backend, spi_profile *profile, spi_error *error) {
    spi_pair *self = (spi_pair *)backend;
    spi_error cause;
    sp_status status = self->local->define(self->local, profile, error);
    return status != SP_OK
               ? status
               : check_mirror(self, self->remote->define(self->remote, profile, &cause), &cause);
}

static sp_status run(spi_backend *backend, spi_character *character, const spi_command *command,
                     spi_error *error) {
    spi_pair *self = (spi_pair *)backend;
    spi_error cause;
    sp_status status = self->local->run(self->local, character, command, error);
    return status != SP_OK
               ? status
               : check_mirror(self, spi_rebuilt_run(self->remote, character, command, &cause),
                              &cause);
}

static sp_status flush(spi_backend *backend, spi_error *error) {
    spi_pair *self = (spi_pair *)backend;
    spi_error cause;
    check_mirror(self, self->remote->flush(self->remote, &cause), &cause);
    return self->local->flush(self->local, error);
}

static void begin_poll(spi_backend *backend) {
    spi_pair *self = (spi_pair *)backend;
    self->local->listen(self->local);
    self->remote->listen(self->remote);
}

static size_t next_events(spi_backend *backend, sp_event *events, size_t capacity) {
    spi_backend *remote = ((spi_pair *)backend)->remote;
    return remote->poll(remote, events, capacity);
}

void spi_mirror_install(spi_backend *backend) {
    *backend = (spi_backend){define,      run, flush, begin_poll, next_events, backend->get_state,
                             backend->end};
}
