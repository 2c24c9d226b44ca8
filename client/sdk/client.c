/* A client's life, and its sending side. */
#include "client/sdk/client.h"

#include "client/sdk/sized.h"
#include "core/model/name.h"

enum {
    QUIET_FLUSHES = 30,
    MAX_BACKLOG = 32 << 20 /* bytes queued, or flushed and not yet taken by the socket */
};

SPI_SAME_VALUE(OK);
SPI_SAME_VALUE(NO_SESSION);
SPI_SAME_VALUE(NO_PROFILE);
SPI_SAME_VALUE(BAD_PROFILE);
SPI_SAME_VALUE(LENGTH_MISMATCH);
SPI_SAME_VALUE(BAD_BONE_NAME);
SPI_SAME_VALUE(NOT_FINITE);
SPI_SAME_VALUE(MISSING_BONE);
SPI_SAME_VALUE(STALE_TIME);
SPI_SAME_VALUE(ANALYSIS_DISABLED);
SPI_SAME_VALUE(BAD_COMMAND);
SPI_SAME_VALUE(OVER_LIMIT);
SPI_SAME_VALUE(NO_MEMORY);

static bool read_options(const sp_options *given, sp_options *options, spi_error *error) {
    if (given && !spi_sized_read(SPI_LAYOUT(sp_options), given, options, error)) {
        return false;
    }
    if (!options->allocate != !options->release) {
        *options = (sp_options){0};
        return spi_fail(error, "the options have only one of allocate and release; give both");
    }
    return spi_name_check(options->world, "the world's name", error) == SPI_OK;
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
    client->stream.inbox.replies.allocator = &client->allocator;
    client->stream.outbox = spi_outbox_make(&client->allocator);
    client->stream.roster = spi_roster_make(&client->allocator);
    client->tidings.queue.allocator = &client->allocator;
    spi_cycles_init(&client->cycles, &client->allocator);
    return client;
}

/* Returns false when memory runs out. */
static bool start_stream(sp_client *client, const sp_options *options) {
    spi_stream *stream = &client->stream;
    stream->channel = spi_channel_open(&(spi_channel_options){
        .address = options->address && options->address[0] ? options->address : NULL,
        .allocator = &client->allocator,
    });
    if (!stream->channel) {
        return false;
    }
    spi_metadata world = {"sixphase-world", options->world};
    size_t metadata_count = options->world && options->world[0] ? 1 : 0;
    stream->call =
        spi_call_start(stream->channel, "/sixphase.v1.Analyzer/Stream", &world, metadata_count);
    if (!stream->call) {
        return false;
    }
    spi_client_notice_end(client);
    return true;
}

sp_client *sp_connect(const sp_options *options) {
    return spi_client_connect(options, NULL);
}

sp_status sp_get_state(sp_client *client, sp_state *state) {
    sp_state own;
    if (!client || !spi_sized_read(SPI_LAYOUT(sp_state), state, &own, &client->error)) {
        return SP_BAD_COMMAND;
    }
    const spi_stream *stream = &client->stream;
    own = (sp_state){
        .size = state->size,
        .connection = stream->channel ? SP_CONNECTION_CONNECTED : SP_CONNECTION_ENDED,
        .ticks_sent = stream->ticks.sent,
        .ticks_answered = stream->ticks.answered,
        .ticks_in_flight = stream->ticks.sent - stream->ticks.answered,
        .cause = stream->cause.message,
    };
    spi_sized_copy(state, own.size, &own, sizeof own);
    return SP_OK;
}

sp_client *spi_client_connect(const sp_options *options, const spi_client_hooks *hooks) {
    (void)hooks;
    sp_options own = {0};
    spi_error error;
    bool usable = read_options(options, &own, &error);
    sp_client *client = make_client(&own);
    if (client && !usable) {
        spi_client_end_stream(client, "%s", error.message);
    } else if (client && !start_stream(client, &own)) {
        sp_disconnect(client);
        return NULL;
    }
    return client;
}

void sp_disconnect(sp_client *client) {
    if (!client) {
        return;
    }
    spi_channel_close(client->stream.channel);
    spi_outbox_free(&client->stream.outbox);
    spi_buffer_free(&client->stream.inbox.replies);
    spi_roster_free(&client->stream.roster);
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

void spi_client_end_stream(sp_client *client, const char *format, ...) {
    spi_stream *stream = &client->stream;
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(&stream->cause, format, arguments);
    va_end(arguments);
    spi_channel_close(stream->channel);
    stream->channel = NULL;
    stream->call = NULL;
    stream->inbox.more = false;
}

void spi_client_notice_end(sp_client *client) {
    const spi_call_status *status = spi_call_get_status(client->stream.call);
    if (status && status->from_server) {
        const char *message = status->error.message;
        spi_client_end_stream(client, "the server ended the stream as %s%s%s",
                              spi_grpc_code_name(status->code), message[0] ? ": " : "", message);
    } else if (status) {
        spi_client_end_stream(client, "%s", status->error.message);
    }
}

sp_status spi_client_check(sp_client *client) {
    if (!client) {
        return SP_BAD_COMMAND;
    }
    if (!client->stream.channel) {
        client->error = client->stream.cause;
        return SP_DISCONNECTED;
    }
    return SP_OK;
}

sp_status spi_client_find(sp_client *client, uint64_t id, spi_character **character) {
    sp_status status = spi_client_check(client);
    if (status != SP_OK) {
        return status;
    }
    *character = spi_table_find(&client->characters, spi_id_key(id));
    if (!*character) {
        spi_fail(&client->error, "it is not open; call sp_open first");
        spi_client_blame(client, id, SPI_NO_SESSION);
        return SP_NO_SESSION;
    }
    return SP_OK;
}

sp_status spi_client_blame(sp_client *client, uint64_t id, spi_status status) {
    if (status != SPI_OK) {
        spi_blame_character(status, id, &client->error);
        spi_client_share_refusal(client, spi_table_find(&client->characters, spi_id_key(id)), id,
                                 status);
    }
    return (sp_status)status;
}

static size_t backlog(const spi_stream *stream) {
    return spi_call_unsent(stream->call) + spi_outbox_size(&stream->outbox);
}

void spi_client_share_refusal(sp_client *client, spi_character *character, uint64_t id,
                              spi_status status) {
    uint64_t *quiet_until = character ? &character->quiet_until : &client->quiet_until;
    if (status == SPI_NO_MEMORY || client->flushes < *quiet_until ||
        backlog(&client->stream) >= MAX_BACKLOG) {
        return;
    }
    spi_request request = {SPI_REQUEST_CLIENT_REFUSAL, id,
                           .refusal = {status, client->error.message}};
    if (spi_outbox_add(&client->stream.outbox, &request)) {
        *quiet_until = client->flushes + QUIET_FLUSHES;
    }
}

spi_status spi_client_refuse_memory(sp_client *client) {
    return spi_refuse(&client->error, SPI_NO_MEMORY, "the SDK's allocator is out of memory");
}

spi_status spi_client_queue(sp_client *client, const spi_request *request) {
    spi_stream *stream = &client->stream;
    size_t unsent = spi_call_unsent(stream->call);
    size_t unflushed = spi_outbox_size(&stream->outbox);
    if (unsent + unflushed >= MAX_BACKLOG) {
        return spi_refuse(&client->error, SPI_OVER_LIMIT,
                          "%d MiB wait to be sent, which is the limit; %s", MAX_BACKLOG >> 20,
                          unsent > unflushed
                              ? "the server is not keeping up, or sp_poll is not being called"
                              : "call sp_flush once a frame");
    }
    return spi_outbox_add(&stream->outbox, request) ? SPI_OK : spi_client_refuse_memory(client);
}

static void foretell(spi_pinned *pinned, const spi_request *request) {
    switch (request->kind) {
    case SPI_REQUEST_BOUNDARY:
        spi_pinned_boundary(pinned, request->boundary.spec, request->boundary.regions);
        break;
    case SPI_REQUEST_SNAPSHOT:
        spi_pinned_snapshot(pinned, request->snapshot.pose->time);
        break;
    case SPI_REQUEST_ADVANCE:
        if (!request->refused) {
            spi_pinned_advance(pinned, request->advance_time);
        }
        break;
    case SPI_REQUEST_CLOSE:
    case SPI_REQUEST_RESET:
        spi_pinned_reset(pinned);
        break;
    default:
        break;
    }
}

spi_status spi_client_queue_for(sp_client *client, const spi_character *character,
                                spi_request request) {
    request.character = character->id;
    request.profile = character->profile;
    if (!character->pinned) {
        return spi_client_queue(client, &request);
    }
    spi_status status = spi_pinned_prepare(character->pinned, &client->error);
    if (status == SPI_OK) {
        status = spi_client_queue(client, &request);
    }
    if (status == SPI_OK) {
        foretell(character->pinned, &request);
    }
    return status;
}

sp_status sp_flush(sp_client *client) {
    sp_status status = spi_client_check(client);
    if (status != SP_OK) {
        return status;
    }
    spi_stream *stream = &client->stream;
    client->flushes++;
    const uint8_t *tick = NULL;
    size_t size = 0;
    while (spi_outbox_peek(&stream->outbox, &tick, &size)) {
        if (!spi_call_send(stream->call, tick, size)) {
            return (sp_status)spi_client_refuse_memory(client);
        }
        spi_outbox_drop(&stream->outbox);
        stream->ticks.sent++;
    }
    spi_channel_pump(stream->channel);
    stream->inbox.more = true;
    spi_client_notice_end(client);
    return spi_client_check(client);
}
