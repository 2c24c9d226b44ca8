/* A client's receiving side. Events are decoded only as the game takes them, so none is ever
 * dropped: a game that does not poll holds the server back instead. */
#include <inttypes.h>
#include <string.h>

#include "client/sdk/client.h"
#include "client/sdk/decode.h"
#include "client/sdk/frames.h"
#include "client/sdk/sized.h"

SPI_SAME_VALUE(END_SETTLED);
SPI_SAME_VALUE(END_NEW_ACTION);
SPI_SAME_VALUE(END_CANCELLED);
SPI_SAME_VALUE(END_WINDOW_CLOSED);
SPI_SAME_VALUE(END_RESET);
SPI_SAME_VALUE(END_CLOSED);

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

/* Makes one server's event follow on from those of the servers before it, and keeps what the next
 * will need. Returns false when memory runs out. */
static bool carry_on(sp_client *client, sp_event *event) {
    if (event->kind == SP_EVENT_PLAY_RATE) {
        spi_rates_hear(client, event);
    }
    if (event->kind != SP_EVENT_RESPONSE && event->kind != SP_EVENT_CYCLE_END) {
        return true;
    }
    spi_tally *tally = spi_roster_find(&client->stream.roster, event->character);
    spi_region_set region = tally ? spi_tally_count(tally, event) : 0;
    if (region && event->kind == SP_EVENT_CYCLE_END && event->cycle_end.reason == SP_END_SETTLED) {
        spi_character *character =
            spi_table_find(&client->characters, spi_id_key(event->character));
        if (character && character->tally == tally) {
            spi_timeline_settled(character->timeline, region, tally->cycling,
                                 event->cycle_end.time);
        }
    }
    spi_cycle_hint *hint = region ? &tally->regions[spi_region_set_pop(&region)].hint : NULL;
    return spi_cycles_follow(&client->cycles, event, hint);
}

/* Decodes the current reply's next field, and returns whether that is an event for the game. */
static bool read_field(sp_client *client, sp_event *event) {
    spi_stream *stream = &client->stream;
    spi_inbox *inbox = &stream->inbox;
    uint64_t sequence = spi_stream_reached(stream);
    spi_reply reply = {inbox->replies.bytes + inbox->read, inbox->reply_left};
    spi_reply_field field;
    if (!spi_decode_field(&reply, &field) || (field.sequence && field.sequence != sequence)) {
        give_up(client, "is malformed or out of order; is the server a sixphased?");
        return false;
    }
    inbox->read += inbox->reply_left - reply.size;
    inbox->reply_left = reply.size;
    stream->draining |= field.draining;
    if (!carry_on(client, &field.event)) {
        give_up(client, "begins a cycle for which the SDK's allocator has no memory");
        return false;
    }
    if (field.opened && !spi_roster_opened(&stream->roster, sequence, field.event.character)) {
        give_up(client, "opens a character for which the SDK's allocator has no memory");
        return false;
    }
    if (inbox->reply_left == 0) {
        spi_rates_end_reply(&client->rates, sequence);
    }
    *event = field.event;
    return event->kind != 0 && !is_known_refusal(stream, &field) &&
           !spi_roster_is_copy(&stream->roster, event);
}

static bool next_from_server(sp_client *client, sp_event *event) {
    const spi_inbox *inbox = &client->stream.inbox;
    while (inbox->read < inbox->replies.size) {
        if (inbox->reply_left == 0) {
            begin_reply(client);
        } else if (read_field(client, event)) {
            return true;
        }
    }
    return false;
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
    *event = (sp_event){SP_EVENT_RECONNECTED, .problem = {"", SP_OK}};
    return before == SP_CONNECTION_CUT_OFF;
}

/* The end of a stream comes after all else, so that a game has then seen every cycle end. */
static bool next_event(sp_client *client, sp_event *event) {
    if (spi_tidings_take(&client->tidings, event) || next_from_server(client, event)) {
        return true;
    }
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
        sp_event event;
        if (next_event(client, &event)) {
            spi_sized_copy((char *)events + count++ * event_size, event_size, &event, sizeof event);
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
