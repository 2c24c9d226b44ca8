/* A client's receiving side. Events are decoded only as the game takes them, so none is ever
 * dropped: a game that does not poll holds the server back instead. */
#include <inttypes.h>
#include <string.h>

#include "client/sdk/client.h"
#include "client/sdk/decode.h"
#include "client/sdk/frames.h"
#include "client/sdk/sized.h"

enum {
    FULL_INBOX = 4 << 20 /* bytes; the reply that passes it is the last to be taken */
};

SPI_SAME_VALUE(END_SETTLED);
SPI_SAME_VALUE(END_NEW_ACTION);
SPI_SAME_VALUE(END_CANCELLED);
SPI_SAME_VALUE(END_WINDOW_CLOSED);
SPI_SAME_VALUE(END_RESET);
SPI_SAME_VALUE(END_CLOSED);

static bool keep_reply(spi_buffer *replies, const uint8_t *bytes, size_t size) {
    uint8_t *frame = spi_buffer_reserve(replies, SPI_FRAME_HEADER + size);
    if (!frame) {
        return false;
    }
    spi_frame_set_size(frame, size);
    replies->size += SPI_FRAME_HEADER;
    return spi_buffer_append(replies, bytes, size);
}

static void receive(sp_client *client) {
    spi_stream *stream = &client->stream;
    spi_inbox *inbox = &stream->inbox;
    spi_buffer_consume(&inbox->replies, inbox->read);
    inbox->read = 0;
    if (!stream->channel) {
        return;
    }
    spi_channel_pump(stream->channel);
    const uint8_t *bytes = NULL;
    size_t size = 0;
    while (inbox->replies.size < FULL_INBOX && spi_call_receive(stream->call, &bytes, &size)) {
        if (!keep_reply(&inbox->replies, bytes, size)) {
            spi_client_end_stream(client, "the SDK's allocator has no memory for a reply");
            return;
        }
    }
    inbox->more = inbox->replies.size >= FULL_INBOX;
    spi_client_notice_end(client);
}

/* What follows a field that was lost would mislead the game, so the stream ends there. */
static void give_up(sp_client *client, const char *problem) {
    spi_stream *stream = &client->stream;
    stream->inbox.read = stream->inbox.replies.size;
    stream->inbox.reply_left = 0;
    spi_client_end_stream(client, "reply %" PRIu64 " %s", stream->ticks.answered, problem);
}

static void begin_reply(sp_client *client) {
    spi_stream *stream = &client->stream;
    spi_inbox *inbox = &stream->inbox;
    if (stream->ticks.answered == stream->ticks.sent) {
        give_up(client, "is followed by one that answers no tick; is the server a sixphased?");
        return;
    }
    inbox->reply_left = spi_frame_size(inbox->replies.bytes + inbox->read);
    inbox->read += SPI_FRAME_HEADER;
    spi_outbox_forget_before(&stream->outbox, ++stream->ticks.answered);
    spi_roster_begin_reply(&stream->roster, stream->ticks.answered);
    if (client->reply_hook) {
        client->reply_hook(client->reply_hook_user, inbox->replies.bytes + inbox->read,
                           inbox->reply_left);
    }
}

static bool is_known_refusal(spi_stream *stream, const spi_reply_field *field) {
    return field->event.kind == SP_EVENT_REFUSAL && field->event.problem.status != SP_BAD_PROFILE &&
           spi_outbox_foresaw(&stream->outbox, stream->ticks.answered, field->refused_index);
}

/* Decodes the current reply's next field, and returns whether that is an event for the game. */
static bool read_field(sp_client *client, sp_event *event) {
    spi_stream *stream = &client->stream;
    spi_inbox *inbox = &stream->inbox;
    spi_reply reply = {inbox->replies.bytes + inbox->read, inbox->reply_left};
    spi_reply_field field;
    if (!spi_decode_field(&reply, &field) ||
        (field.sequence && field.sequence != stream->ticks.answered)) {
        give_up(client, "is malformed or out of order; is the server a sixphased?");
        return false;
    }
    inbox->read += inbox->reply_left - reply.size;
    inbox->reply_left = reply.size;
    if (!spi_cycles_follow(&client->cycles, &field.event)) {
        give_up(client, "begins a cycle for which the SDK's allocator has no memory");
        return false;
    }
    if (field.opened &&
        !spi_roster_opened(&stream->roster, stream->ticks.answered, field.event.character)) {
        give_up(client, "opens a character for which the SDK's allocator has no memory");
        return false;
    }
    *event = field.event;
    return event->kind != 0 && !is_known_refusal(stream, &field) &&
           !spi_roster_is_copy(&stream->roster, event);
}

/* The end of the stream comes last, so that a game which stops there has seen every cycle end. */
static bool next_last_word(sp_client *client, sp_event *event) {
    spi_stream *stream = &client->stream;
    if (stream->channel || stream->end_reported) {
        return false;
    }
    if (!spi_cycles_abandon_one(&client->cycles, event)) {
        *event = (sp_event){
            .kind = SP_EVENT_DISCONNECTED,
            .problem = {.message = stream->cause.message, .status = SP_DISCONNECTED},
        };
        stream->end_reported = true;
    }
    return true;
}

static bool next_event(sp_client *client, sp_event *event) {
    if (spi_tidings_take(&client->tidings, event)) {
        return true;
    }
    spi_inbox *inbox = &client->stream.inbox;
    while (inbox->read < inbox->replies.size) {
        if (inbox->reply_left == 0) {
            begin_reply(client);
        } else if (read_field(client, event)) {
            return true;
        }
    }
    return next_last_word(client, event);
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
    receive(client);
    size_t count = 0;
    sp_event event;
    while (count < capacity && next_event(client, &event)) {
        spi_sized_copy((char *)events + count++ * event_size, event_size, &event, sizeof event);
    }
    return count;
}

void spi_client_set_reply_hook(sp_client *client, spi_reply_hook *hook, void *user) {
    client->reply_hook = hook;
    client->reply_hook_user = user;
}

spi_tick_counts spi_client_tick_counts(const sp_client *client) {
    return client->stream.ticks;
}

bool spi_client_ready(const sp_client *client, struct pollfd *descriptor) {
    const spi_stream *stream = &client->stream;
    if (!stream->channel) {
        *descriptor = (struct pollfd){.fd = -1};
        return !stream->end_reported;
    }
    *descriptor = spi_channel_pollfd(stream->channel);
    return spi_tidings_wait(&client->tidings) || stream->inbox.more ||
           stream->inbox.read < stream->inbox.replies.size;
}

bool spi_client_wait(sp_client *client, int milliseconds) {
    struct pollfd descriptor;
    return spi_client_ready(client, &descriptor) ||
           (descriptor.fd >= 0 && poll(&descriptor, 1, milliseconds) > 0);
}
