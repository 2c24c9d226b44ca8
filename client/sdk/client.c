/* A client's life, and its sending side. */
#include "client/sdk/client.h"

#include "client/sdk/sized.h"

enum {
    QUIET_FLUSHES = 30,
    MAX_BACKLOG = 32 << 20 /* bytes queued, or flushed and not yet taken by the socket */
};

static bool read_options(const sp_options *given, sp_options *options, spi_error *error) {
    if (given && !spi_sized_read(SPI_LAYOUT(sp_options), given, options, error)) {
        return false;
    }
    if (!options->allocate != !options->release) {
        *options = (sp_options){0};
        return spi_fail(error, "the options have only one of allocate and release; give both");
    }
    return true;
}

static sp_client *make_client(const sp_options *options) {
    spi_allocator allocator = {options->allocate, options->release, options->user};
    sp_client *client = spi_allocate_zeroed(&allocator, 1, sizeof *client);
    if (!client) {
        return NULL;
    }
    client->allocator = allocator;
    client->profiles.allocator = &client->allocator;
    client->characters.allocator = &client->allocator;
    client->pose.allocator = &client->allocator;
    client->connection = SP_CONNECTION_CONNECTING;
    client->rates.queue.allocator = &client->allocator;
    spi_stream_init(&client->stream, &client->allocator);
    client->tidings.queue.allocator = &client->allocator;
    spi_cycles_init(&client->cycles, &client->allocator);
    return client;
}

sp_client *sp_connect(const sp_options *options) {
    return spi_client_connect(options, NULL);
}

sp_client *spi_client_connect(const sp_options *options, const spi_client_hooks *hooks) {
    sp_options own = {0};
    spi_error error;
    bool readable = read_options(options, &own, &error);
    sp_client *client = make_client(&own);
    if (!client) {
        return NULL;
    }
    client->hooks = hooks ? *hooks : (spi_client_hooks){0};
    sp_status status = readable ? spi_route_init(&client->route, &own, client->hooks.seed,
                                                 &client->allocator, &error)
                                : SP_BAD_COMMAND;
    if (status == SP_NO_MEMORY) {
        sp_disconnect(client);
        return NULL;
    }
    if (status == SP_OK) {
        spi_recovery_start(client);
    } else {
        client->connection = SP_CONNECTION_ENDED;
        spi_stream_end(client, "%s", error.message);
    }
    return client;
}

void sp_disconnect(sp_client *client) {
    if (!client) {
        return;
    }
    spi_stream_free(&client->stream);
    spi_route_free(&client->route);
    spi_rates_free(&client->rates);
    spi_tidings_free(&client->tidings);
    spi_buffer_free(&client->pose);
    spi_cycles_free(&client->cycles);

    void *value = NULL;
    for (size_t cursor = 0; (value = spi_table_next(&client->characters, &cursor));) {
        spi_character_free(client, value);
    }
    for (size_t cursor = 0; (value = spi_table_next(&client->profiles, &cursor));) {
        spi_profile_release(value);
    }
    spi_table_free(&client->characters);
    spi_table_free(&client->profiles);

    spi_allocator allocator = client->allocator;
    spi_release(&allocator, client);
}

const char *sp_last_error(const sp_client *client) {
    return client ? client->error.message : "the client is NULL; did sp_connect run out of memory?";
}

sp_status spi_client_check(sp_client *client) {
    if (!client) {
        return SP_BAD_COMMAND;
    }
    if (client->connection == SP_CONNECTION_ENDED) {
        client->error = client->stream.cause;
        return SP_DISCONNECTED;
    }
    return SP_OK;
}

sp_status spi_client_refuse_stranger(sp_client *client, uint64_t id) {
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

static size_t unsent(const spi_stream *stream) {
    return stream->call ? spi_call_unsent(stream->call) : 0;
}

static size_t backlog(const spi_stream *stream) {
    return unsent(stream) + spi_outbox_size(&stream->outbox);
}

void spi_client_share_refusal(sp_client *client, spi_character *character, uint64_t id,
                              sp_status status) {
    uint64_t *quiet_until = character ? &character->quiet_until : &client->quiet_until;
    if (status == SP_NO_MEMORY || client->flushes < *quiet_until || spi_client_is_cut_off(client) ||
        backlog(&client->stream) >= MAX_BACKLOG) {
        return;
    }
    spi_request request = {SPI_REQUEST_CLIENT_REFUSAL, id,
                           .refusal = {status, client->error.message}};
    if (spi_outbox_add(&client->stream.outbox, &request)) {
        *quiet_until = client->flushes + QUIET_FLUSHES;
    }
}

sp_status spi_client_refuse_memory(sp_client *client) {
    return spi_refuse(&client->error, SP_NO_MEMORY, "the SDK's allocator is out of memory");
}

static sp_status refuse_backlog(sp_client *client) {
    const spi_stream *stream = &client->stream;
    return spi_refuse(&client->error, SP_OVER_LIMIT,
                      "%d MiB wait to be sent, which is the limit; %s", MAX_BACKLOG >> 20,
                      stream->held > 0 || unsent(stream) > spi_outbox_size(&stream->outbox)
                          ? "the server is not keeping up, or sp_poll is not being called"
                          : "call sp_flush once a frame");
}

sp_status spi_client_admit(sp_client *client) {
    return backlog(&client->stream) < MAX_BACKLOG ? SP_OK : refuse_backlog(client);
}

sp_status spi_client_queue(sp_client *client, const spi_request *request) {
    if (spi_client_is_cut_off(client)) {
        return SP_OK;
    }
    sp_status status = spi_client_admit(client);
    if (status == SP_OK && !spi_outbox_add(&client->stream.outbox, request)) {
        return spi_client_refuse_memory(client);
    }
    return status;
}

sp_status spi_client_queue_for(sp_client *client, spi_character *character, spi_request *request) {
    request->character = character->id;
    request->profile = character->profile;
    sp_status status = spi_timeline_prepare(character->timeline, &client->error);
    return status == SP_OK ? spi_client_queue(client, request) : status;
}

sp_status sp_flush(sp_client *client) {
    sp_status status = spi_client_check(client);
    if (status != SP_OK) {
        return status;
    }
    client->flushes++;
    return spi_recovery_flush(client) ? spi_client_check(client) : spi_client_refuse_memory(client);
}
