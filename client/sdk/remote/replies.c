/* Replies are decoded only as the game takes their events, so a game that does not poll holds the
 * server back. */
#include <inttypes.h>

#include "client/sdk/remote/remote.h"
#include "proto/wire/any_field.h"
#include "proto/wire/events.h"
#include "proto/wire/profile.h"

static const char MALFORMED[] = "is malformed or out of order; is the server a sixphased?";

/* What follows a field that was lost would mislead the game, so the stream ends there. */
SPI_RARE static void give_up(spi_remote_backend *remote, const char *problem) {
    spi_stream *stream = &remote->stream;
    stream->inbox.read = stream->inbox.replies.size;
    stream->inbox.reply_left = 0;
    spi_stream_end(remote, "reply %" PRIu64 " %s", spi_stream_reached(stream), problem);
}

static void begin_reply(spi_remote_backend *remote) {
    spi_stream *stream = &remote->stream;
    spi_inbox *inbox = &stream->inbox;
    if (!stream->pinged && spi_stream_unanswered(stream) == 0) {
        give_up(remote, "is followed by one that answers no tick; is the server a sixphased?");
        return;
    }
    memcpy(&inbox->reply_left, inbox->replies.bytes + inbox->read, sizeof inbox->reply_left);
    inbox->read += sizeof inbox->reply_left;
    if (stream->pinged) {
        stream->pinged = false;
        return;
    }
    stream->ticks.answered++;
    stream->last_answered = spi_stream_reached(stream);
    stream->has_answered = !remote->client->in_process;
    spi_outbox_forget_before(&stream->outbox, spi_stream_reached(stream));
    spi_acked_sessions_begin_reply(&stream->sessions, spi_stream_reached(stream));
    if (remote->reply_hook) {
        remote->reply_hook(remote->reply_hook_user, inbox->replies.bytes + inbox->read,
                           inbox->reply_left);
    }
}

/* Returns NULL, or what is wrong with the reply. */
SPI_RARE static const char *take_lesson(spi_remote_backend *remote, spi_wire_reader bytes) {
    sp_client *client = remote->client;
    spi_owned_spec memory = {&client->allocator};
    spi_lesson_spec spec;
    spi_error ignored;
    sp_status status = spi_read_lesson(bytes.next, spi_wire_left(bytes), &memory, &spec, &ignored);
    uint64_t id = 0;
    bool sound = status == SP_OK && spi_wire_find_varint(bytes, 1, &id);
    const spi_character *character =
        spi_table_find(&remote->stream.sessions.characters, spi_id_key(id));
    spi_action_room room;
    spi_lesson lesson;
    if (sound && character &&
        spi_lesson_from_spec(&spec, &character->profile->spec, &room, &lesson, &ignored) &&
        !spi_lessons_keep(&client->timelines.lessons, character->profile, &lesson)) {
        status = SP_NO_MEMORY;
    }
    spi_owned_spec_free(&memory);
    if (status == SP_NO_MEMORY) {
        return "has a lesson for which the SDK's allocator has no memory";
    }
    return sound ? NULL : MALFORMED;
}

/* For a field that is no event. Returns NULL, or what is wrong with the reply. */
static const char *take_note(spi_remote_backend *remote, spi_wire_field field) {
    spi_stream *stream = &remote->stream;
    uint64_t sequence = spi_stream_reached(stream);
    uint64_t character = 0;
    switch (field.tag) {
    case SPI_WIRE_TAG(SPI_REPLY_SEQUENCE, SPI_WIRE_VARINT):
        return field.number == 0 || field.number == sequence ? NULL : MALFORMED;
    case SPI_WIRE_TAG(SPI_REPLY_DRAINING, SPI_WIRE_VARINT):
        stream->draining |= field.number != 0;
        return NULL;
    case SPI_WIRE_TAG(SPI_REPLY_OPENED, SPI_WIRE_DELIMITED):
        if (!spi_wire_find_varint(field.content, 1, &character)) {
            return MALFORMED;
        }
        return !stream->has_answered ||
                       spi_acked_sessions_opened(&stream->sessions, sequence, character)
                   ? NULL
                   : "opens a character for which the SDK's allocator has no memory";
    case SPI_WIRE_TAG(SPI_REPLY_LESSON, SPI_WIRE_DELIMITED):
        return spi_client_tells_hits(remote->client) ? take_lesson(remote, field.content) : NULL;
    default:
        return NULL;
    }
}

/* Returns NULL, or what is wrong with the reply. A game hears once that a server would not open a
 * character, and not of all that follows from it. */
SPI_RARE static const char *take_refusal(spi_remote_backend *remote, spi_wire_field field,
                                         sp_event *event, bool *wanted) {
    spi_stream *stream = &remote->stream;
    spi_command_place place = {spi_stream_reached(stream)};
    if (!spi_wire_find_varint(field.content, 1, &place.index) || !spi_read_event(&field, event)) {
        return MALFORMED;
    }
    sp_status status = event->problem.status;
    *wanted = spi_totals_follow(remote->client, NULL, event);
    if (!spi_remote_backend_is_covered(remote)) {
        return NULL;
    }
    if (status == SP_BAD_PROFILE) {
        *wanted = !stream->refused_profile;
        stream->refused_profile = true;
        return NULL;
    }
    const spi_character *unopened = spi_acked_sessions_refused(&stream->sessions, place);
    *wanted = *wanted && status != SP_NO_SESSION && !(unopened && unopened->knocks);
    /* Its requests that are on their way will be refused too. */
    return !unopened || spi_pending_rates_answer(&remote->pending_rates, remote->client, unopened)
               ? NULL
               : "refuses a character for whose play rates the SDK's allocator has no memory";
}

static bool is_wanted(spi_remote_backend *remote, sp_event *event) {
    spi_stream *stream = &remote->stream;
    if (event->kind == SP_EVENT_PLAY_RATE) {
        spi_pending_rates_hear(&remote->pending_rates, spi_stream_reached(stream), event);
        return true;
    }
    spi_character *character =
        spi_table_find(&stream->sessions.characters, spi_id_key(event->character));
    return spi_totals_follow(remote->client, character, event);
}

/* Decodes the current reply until it or the room runs out, and returns the number of events. */
static size_t read_reply(spi_remote_backend *remote, sp_event *events, size_t capacity) {
    spi_inbox *inbox = &remote->stream.inbox;
    const uint8_t *start = inbox->replies.bytes + inbox->read;
    spi_wire_reader reply = {start, start + inbox->reply_left};
    bool mirrors = remote->client->in_process;
    size_t count = 0;
    while (reply.next != reply.end && count < capacity) {
        spi_wire_field field = {0};
        const char *problem = NULL;
        bool sound = spi_wire_read_field(&reply, &field);
        if (sound && (mirrors || !spi_is_event(field.tag))) {
            problem = take_note(remote, field);
        } else if (sound && field.tag == SPI_WIRE_TAG(SPI_REPLY_REFUSAL, SPI_WIRE_DELIMITED)) {
            bool wanted = false;
            problem = take_refusal(remote, field, &events[count], &wanted);
            count += wanted;
        } else if (sound && spi_read_event(&field, &events[count])) {
            count += is_wanted(remote, &events[count]);
        } else {
            problem = MALFORMED;
        }
        if (problem) {
            give_up(remote, problem);
            return count;
        }
    }
    inbox->read += (size_t)(reply.next - start);
    inbox->reply_left = (uint32_t)spi_wire_left(reply);
    if (reply.next == reply.end) {
        spi_pending_rates_end_reply(&remote->pending_rates, spi_stream_reached(&remote->stream));
    }
    return count;
}

size_t spi_read_replies(spi_remote_backend *remote, sp_event *events, size_t capacity) {
    const spi_inbox *inbox = &remote->stream.inbox;
    size_t count = 0;
    while (count == 0 && inbox->read < inbox->replies.size) {
        if (inbox->reply_left == 0) {
            begin_reply(remote);
        } else {
            count = read_reply(remote, events, capacity);
        }
    }
    return count;
}
