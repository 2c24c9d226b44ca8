/* A client's life, its state, and how its calls fail. */
#include "client/sdk/client.h"

#include "client/sdk/local/local.h"
#include "client/sdk/sized.h"

enum {
    QUIET_FLUSHES = 30,
    KNOWN_FLAGS = SP_CONNECT_TLS | SP_CONNECT_INSECURE | SP_CONNECT_IN_PROCESS,
};

static bool read_options(const sp_options *given, sp_options *options, spi_error *error) {
    if (given && !spi_sized_read(SPI_LAYOUT(sp_options), given, options, error)) {
        return false;
    }
    if (!options->allocate != !options->release) {
        *options = (sp_options){0};
        return spi_fail(error, "the options have only one of allocate and release; give both");
    }
    return spi_flags_check("the options' flags", options->flags, KNOWN_FLAGS, error);
}

static sp_client *make_client(const sp_options *options) {
    spi_allocator given = {options->allocate, options->release, options->user};
    sp_client *client = spi_allocate_zeroed(&given, 1, sizeof *client);
    if (!client) {
        return NULL;
    }
    client->allocator = given;
    const spi_allocator *allocator = &client->allocator;
    client->profiles.allocator = client->characters.allocator = allocator;
    client->events.allocator = client->pose.allocator = allocator;
    spi_timeline_host_init(&client->timelines, allocator);
    client->in_process = options->flags & SP_CONNECT_IN_PROCESS;
    client->reported = SP_CONNECTION_CONNECTING;
    return client;
}

static sp_status start(sp_client *client, const sp_options *options,
                       const struct spi_client_hooks *hooks, spi_error *error) {
    if (!client->in_process || (options->address && options->address[0])) {
        return spi_start_with_server(client, options, hooks, error);
    }
    client->backend = spi_local_backend_create(client);
    return client->backend ? SP_OK : SP_NO_MEMORY;
}

sp_client *spi_client_create(const sp_options *options, const struct spi_client_hooks *hooks) {
    sp_options own = {0};
    spi_error error;
    sp_status status = read_options(options, &own, &error) ? SP_OK : SP_BAD_COMMAND;
    sp_client *client = make_client(&own);
    /* With this much room, the last events can be told however little memory is left by then. */
    if (!client || !spi_event_queue_reserve(&client->events, 1)) {
        status = SP_NO_MEMORY;
    } else if (status == SP_OK) {
        status = start(client, &own, hooks, &error);
    }
    if (status == SP_NO_MEMORY) {
        sp_disconnect(client);
        return NULL;
    }
    if (status != SP_OK) {
        spi_client_end(client, &error);
    }
    return client;
}

sp_client *sp_connect(const sp_options *options) {
    return spi_client_create(options, NULL);
}

void spi_client_end(sp_client *client, const spi_error *cause) {
    client->ended = true;
    client->end_cause = *cause;
}

void sp_disconnect(sp_client *client) {
    if (!client) {
        return;
    }
    if (client->backend) {
        client->backend->end(client->backend);
    }
    spi_totals_forget_cycles(client);
    spi_standing_forecasts_free(client);
    void *value = NULL;
    for (size_t cursor = 0; (value = spi_table_next(&client->characters, &cursor));) {
        spi_character_close(client, value);
    }
    for (size_t cursor = 0; (value = spi_table_next(&client->profiles, &cursor));) {
        spi_profile_release(value);
    }
    spi_table_free(&client->characters);
    spi_table_free(&client->profiles);
    spi_timeline_host_free(&client->timelines);
    spi_event_queue_free(&client->events);
    spi_buffer_free(&client->pose);

    spi_allocator allocator = client->allocator;
    spi_release(&allocator, client);
}

sp_status sp_flush(sp_client *client) {
    sp_status status = spi_client_check(client);
    if (status == SP_OK) {
        client->flushes++;
        status = client->backend->flush(client->backend, &client->error);
    }
    return status == SP_OK ? spi_client_check(client) : status;
}

sp_status sp_get_state(sp_client *client, sp_state *state) {
    sp_state own;
    if (!client || !spi_sized_read(SPI_LAYOUT(sp_state), state, &own, &client->error)) {
        return SP_BAD_COMMAND;
    }
    own = (sp_state){.size = state->size, .local_rates = client->local_rates, .cause = ""};
    if (client->backend) {
        client->backend->get_state(client->backend, &own);
    }
    if (client->ended) {
        own.connection = SP_CONNECTION_ENDED;
        own.cause = client->end_cause.message;
    }
    spi_sized_copy(state, own.size, &own, sizeof own);
    return SP_OK;
}

/* ---- Failing --------------------------------------------------------------------------------- */

const char *sp_last_error(const sp_client *client) {
    return client ? client->error.message : "the client is NULL; did sp_connect run out of memory?";
}

sp_status spi_client_check(sp_client *client) {
    if (!client) {
        return SP_BAD_COMMAND;
    }
    if (client->ended) {
        client->error = client->end_cause;
        return SP_DISCONNECTED;
    }
    return SP_OK;
}

SPI_RARE sp_status spi_client_refuse_stranger(sp_client *client, uint64_t id) {
    sp_status status = spi_client_check(client);
    if (status != SP_OK) {
        return status;
    }
    spi_fail(&client->error, "it is not open; call sp_open first");
    spi_client_blame(client, id, SP_NO_SESSION);
    return SP_NO_SESSION;
}

sp_status spi_client_blame(sp_client *client, uint64_t id, sp_status status) {
    if (status != SP_OK) {
        spi_blame_character(status, id, &client->error);
        spi_client_share_refusal(client, spi_table_find(&client->characters, spi_id_key(id)), id,
                                 status);
    }
    return status;
}

SPI_RARE void spi_client_share_refusal(sp_client *client, spi_character *character, uint64_t id,
                                       sp_status status) {
    uint64_t *quiet_until = character ? &character->quiet_until : &client->quiet_until;
    spi_command note = {SPI_COMMAND_CLIENT_REFUSAL, id,
                        .client_refusal = {status, client->error.message}};
    spi_error ignored;
    if (client->remote && status != SP_NO_MEMORY && client->flushes >= *quiet_until &&
        client->backend->run(client->backend, NULL, &note, &ignored) == SP_OK) {
        *quiet_until = client->flushes + QUIET_FLUSHES;
    }
}

SPI_RARE sp_status spi_refuse_memory(spi_error *error, const char *purpose) {
    return spi_refuse(error, SP_NO_MEMORY, "the SDK's allocator has no memory %s", purpose);
}
