/* A client's receiving side. Events are decoded only as the game takes them, so none is ever
 * dropped: a game that does not poll holds the server back instead. */
#include <inttypes.h>
#include <string.h>

#include "client/sdk/client.h"
#include "client/sdk/decode.h"
#include "client/sdk/fast_events.h"
#include "client/sdk/frames.h"
#include "client/sdk/sized.h"

/* What follows a field that was lost would mislead the game, so the stream ends there. */
static void give_up(sp_client *client, const char *problem) {
    spi_stream *stream = &client->stream;
    stream->inbox.read = stream->inbox.replies.size;
    stream->inbox.reply_left = 0;
    spi_stream_end(client, "reply %" PRIu64 " %s", spi_stream_reached(stream), problem);
}

static void begin_reply(sp_client *client) {
    spi_stream *stream = &client->stream;
    spi_inbox *inbox = &stream->inbox;
    if (!stream->pinged && spi_stream_unanswered(stream) == 0) {
        give_up(client, "is followed by one that answers no tick; is the server a sixphased?");
        return;
    }
    inbox->reply_left = spi_frame_size(inbox->replies.bytes + inbox->read);
    inbox->read += SPI_FRAME_HEADER;
    if (stream->pinged) {
        stream->pinged = false;
        return;
    }
    stream->ticks.answered++;
    spi_outbox_forget_before(&stream->outbox, spi_stream_reached(stream));
    spi_roster_begin_reply(&stream->roster, spi_stream_reached(stream));
    if (client->reply_hook) {
        client->reply_hook(client->reply_hook_user, inbox->replies.bytes + inbox->read,
                           inbox->reply_left);
    }
    if (inbox->reply_left == 0) {
        spi_rates_end_reply(&client->rates, spi_stream_reached(stream));
    }
}

static bool is_known_refusal(spi_stream *stream, const spi_reply_field *field) {
    return field->event.kind == SP_EVENT_REFUSAL && field->event.problem.status != SP_BAD_PROFILE &&
           spi_outbox_foresaw(&stream->outbox, spi_stream_reached(stream), field->refused_index);
}

static void note_settled(sp_client *client, const sp_event *event, const spi_tally *tally,
                         spi_region_set region) {
    spi_character *character = spi_table_find(&client->characters, spi_id_key(event->character));
    if (character && character->tally == tally) {
        spi_timeline_settled(character->timeline, region, tally->cycling, event->cycle_end.time);
    }
}

static bool follow_cycle(sp_client *client, sp_event *event) {
    spi_tally *tally = spi_roster_find(&client->stream.roster, event->character);
    spi_region_set region = tally ? spi_tally_count(tally, event) : 0;
    if (region && event->kind == SP_EVENT_CYCLE_END && event->cycle_end.reason == SP_END_SETTLED) {
        note_settled(client, event, tally, region);
    }
    spi_cycle_hint *hint = region ? &tally->regions[spi_pop_bit(&region)].hint : NULL;
    return spi_cycles_follow(&client->cycles, event, hint);
}

/* Makes one server's event follow on from those of the servers before it, and keeps what the next
 * will need. Returns false when memory runs out. */
static bool carry_on(sp_client *client, sp_event *event) {
    switch (event->kind) {
    case SP_EVENT_PLAY_RATE:
        spi_rates_hear(client, event);
        return true;
    case SP_EVENT_RESPONSE:
    case SP_EVENT_CYCLE_END:
        return follow_cycle(client, event);
    default:
        return true;
    }
}

/* For any field but a plain event. It leaves `event` alone unless that is `wanted` by the game.
 * Returns NULL, or what is wrong with the reply. */
static const char *read_rare_field(sp_client *client, spi_reply *reply, sp_event *event,
                                   bool *wanted) {
    spi_stream *stream = &client->stream;
    uint64_t sequence = spi_stream_reached(stream);
    spi_reply_field field;
    if (!spi_decode_field(reply, &field) || (field.sequence && field.sequence != sequence)) {
        return "is malformed or out of order; is the server a sixphased?";
    }
    stream->draining |= field.draining;
    if (field.opened && !spi_roster_opened(&stream->roster, sequence, field.event.character)) {
        return "opens a character for which the SDK's allocator has no memory";
    }
    *wanted = field.event.kind != 0 && !is_known_refusal(stream, &field) &&
              !spi_roster_is_copy(&stream->roster, &field.event);
    if (*wanted) {
        *event = field.event;
    }
    return NULL;
}

/* Decodes the current reply until it or the room runs out, and returns the number of events. */
static size_t read_reply(sp_client *client, sp_event *events, size_t capacity) {
    spi_inbox *inbox = &client->stream.inbox;
    spi_reply reply = {inbox->replies.bytes + inbox->read, inbox->reply_left};
    sp_event *event = events;
    while (reply.size > 0 && event < events + capacity) {
        bool wanted = true;
        const char *problem = spi_read_fast_event(&reply, event)
                                  ? NULL
                                  : read_rare_field(client, &reply, event, &wanted);
        if (!problem && wanted && !carry_on(client, event)) {
            problem = "begins a cycle for which the SDK's allocator has no memory";
        }
        if (problem) {
            give_up(client, problem);
            return (size_t)(event - events);
        }
        event += wanted;
    }
    inbox->read += inbox->reply_left - reply.size;
    inbox->reply_left = reply.size;
    if (reply.size == 0) {
        spi_rates_end_reply(&client->rates, spi_stream_reached(&client->stream));
    }
    return (size_t)(event - events);
}

static size_t next_from_server(sp_client *client, sp_event *events, size_t capacity) {
    const spi_inbox *inbox = &client->stream.inbox;
    size_t count = 0;
    while (count == 0 && inbox->read < inbox->replies.size) {
        if (inbox->reply_left == 0) {
            begin_reply(client);
        } else {
            count = read_reply(client, events, capacity);
        }
    }
    return count;
}

/* Tells of the connection, if it has changed in a way that a game cares about. */
static bool next_change(sp_client *client, sp_event *event) {
    sp_connection before = client->reported;
    client->reported = client->connection;
    if (client->connection == before) {
        return false;
    }
    if (client->connection == SP_CONNECTION_ENDED) {
        *event = (sp_event){SP_EVENT_DISCONNECTED,
                            .problem = {client->stream.cause.message, SP_DISCONNECTED}};
        return true;
    }
    if (client->connection == SP_CONNECTION_CUT_OFF) {
        client->reported_cause = client->stream.cause;
        *event = (sp_event){SP_EVENT_CUT_OFF, .problem = {client->reported_cause.message, SP_OK}};
        return true;
    }
    if (before == SP_CONNECTION_CUT_OFF) {
        *event = (sp_event){SP_EVENT_RECONNECTED, .problem = {"", SP_OK}};
    }
    return before == SP_CONNECTION_CUT_OFF;
}

/* The end of a stream comes after all else, so that a game has then seen every cycle end. */
static bool next_of_our_own(sp_client *client, sp_event *event) {
    if (client->stream.phase == SPI_STREAM_OVER) {
        if (spi_cycles_abandon_one(&client->cycles, event)) {
            return true;
        }
        spi_recovery_settle(client);
    }
    if (client->connection == SP_CONNECTION_ENDED) { /* nothing follows the news of that */
        return spi_rates_answer_one(client, event) || next_change(client, event);
    }
    return next_change(client, event) || spi_rates_answer_one(client, event);
}

/* Gives at least one event if there is any. `capacity` is not 0. */
static size_t next_events(sp_client *client, sp_event *events, size_t capacity) {
    if (spi_tidings_take(&client->tidings, events)) {
        return 1;
    }
    size_t count = next_from_server(client, events, capacity);
    return count > 0 ? count : next_of_our_own(client, events);
}

/* For a game that was built against a release whose events have another size. */
static size_t next_resized(sp_client *client, void *room, size_t event_size) {
    sp_event event;
    size_t count = next_events(client, &event, 1);
    if (count > 0) {
        spi_sized_copy(room, event_size, &event, sizeof event);
    }
    return count;
}

static bool check_room(const sp_event *events, size_t capacity, size_t event_size,
                       spi_error *error) {
    if (capacity > 0 && !events) {
        return spi_fail(error, "sp_poll's events are NULL; pass an array of `capacity` of them");
    }
    return spi_sized_check(SPI_LAYOUT(sp_event), "event_size", event_size, error);
}

size_t sp_poll(sp_client *client, sp_event *events, size_t capacity, size_t event_size) {
    if (!client || !check_room(events, capacity, event_size, &client->error)) {
        return 0;
    }
    spi_tidings_drop_taken(&client->tidings);
    spi_recovery_listen(client);
    size_t count = 0;
    for (bool tended = false; count < capacity;) {
        size_t taken = event_size == sizeof *events
                           ? next_events(client, events + count, capacity - count)
                           : next_resized(client, (char *)events + count * event_size, event_size);
        if (taken > 0) {
            count += taken;
        } else if (tended) {
            break;
        } else {
            spi_recovery_tend(client);
            tended = true;
        }
    }
    return count;
}

void spi_client_set_reply_hook(sp_client *client, spi_reply_hook *hook, void *user) {
    client->reply_hook = hook;
    client->reply_hook_user = user;
}
