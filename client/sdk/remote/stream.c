#include "client/sdk/remote/stream.h"

#include <inttypes.h>
#include <stdio.h>

#include "client/sdk/remote/remote.h"

enum {
    FULL_INBOX = 4 << 20 /* bytes; the reply that passes it is the last to be taken */
};

void spi_stream_init(spi_stream *stream, const spi_allocator *allocator) {
    *stream = (spi_stream){
        .outbox = spi_outbox_make(allocator),
        .inbox.replies.allocator = allocator,
        .sessions = spi_acked_sessions_make(allocator),
    };
}

void spi_stream_free(spi_stream *stream) {
    spi_channel_close(stream->channel);
    spi_outbox_free(&stream->outbox);
    spi_buffer_free(&stream->inbox.replies);
    spi_acked_sessions_free(&stream->sessions);
}

void spi_stream_seal(spi_stream *stream) {
    spi_outbox_seal(&stream->outbox);
    stream->held += stream->outbox.sequence - stream->ticks.sent;
    stream->ticks.sent = stream->outbox.sequence;
}

uint64_t spi_stream_discard(spi_stream *stream) {
    uint64_t poses = spi_outbox_poses_after(&stream->outbox, spi_stream_reached(stream));
    spi_outbox_free(&stream->outbox);
    spi_acked_sessions_free(&stream->sessions);
    stream->outbox.sequence = stream->ticks.sent;
    stream->ticks.lost = stream->ticks.sent - stream->ticks.answered;
    stream->held = 0;
    return poses;
}

void spi_stream_end(spi_remote_backend *remote, const char *format, ...) {
    spi_stream *stream = &remote->stream;
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(&stream->cause, format, arguments);
    va_end(arguments);
    if (stream->phase != SPI_STREAM_OVER) {
        spi_recovery_note_end(remote);
    }
    spi_channel_close(stream->channel);
    stream->phase = SPI_STREAM_OVER;
    stream->channel = NULL;
    stream->call = NULL;
    stream->inbox.more = false;
    if (remote->connection == SP_CONNECTION_ENDED && !remote->client->in_process) {
        spi_client_end(remote->client, &stream->cause);
    }
}

/* Another attempt would be refused too. A world's name that another game has may yet come free. */
static bool is_final(const spi_stream *stream, spi_grpc_code code) {
    return code == SPI_GRPC_UNAUTHENTICATED || code == SPI_GRPC_PERMISSION_DENIED ||
           (code == SPI_GRPC_INVALID_ARGUMENT && stream->phase == SPI_STREAM_ASKING);
}

static void notice_end(spi_remote_backend *remote) {
    spi_stream *stream = &remote->stream;
    const spi_call_status *status = spi_call_get_status(stream->call);
    if (!status) {
        return;
    }
    if (is_final(stream, status->code)) {
        remote->connection = SP_CONNECTION_ENDED;
    } else if (status->code == SPI_GRPC_ALREADY_EXISTS && !remote->hooks.never_reconnect) {
        spi_remote_backend_cut_off(
            remote); /* it would be no use to keep commands for this server */
    }
    const char *message = status->error.message;
    if (!status->from_server) {
        spi_stream_end(remote, "%s", message);
    } else if (status->code == SPI_GRPC_OK && stream->phase == SPI_STREAM_LEAVING) {
        spi_stream_end(remote, "the server at %s is stopping", remote->route.address);
    } else {
        spi_stream_end(remote, "the server ended the stream as %s%s%s",
                       spi_grpc_code_name(status->code), message[0] ? ": " : "", message);
    }
}

static void pump_call(spi_remote_backend *remote) {
    spi_channel_pump(remote->stream.channel);
    remote->stream.inbox.more = true;
    notice_end(remote);
}

void spi_stream_ping(spi_remote_backend *remote) {
    remote->stream.pinged = true;
    if (spi_call_send(remote->stream.call, "", 0)) {
        pump_call(remote);
    } else {
        spi_stream_end(remote, "the SDK's allocator has no memory for a tick");
    }
}

/* Returns whether the stream goes on. */
static bool start_call(spi_remote_backend *remote) {
    spi_stream *stream = &remote->stream;
    const spi_route *route = &remote->route;
    char game[48];
    snprintf(game, sizeof game, "%" PRIu64 " %u", route->identity, route->attempts);
    spi_metadata metadata[] = {{"sixphase-world", route->world}, {"sixphase-game", game}};
    stream->call = spi_call_start(stream->channel, "/sixphase.v1.Analyzer/Stream", metadata,
                                  route->world[0] ? SPI_COUNT(metadata) : 0);
    if (!stream->call) {
        spi_stream_end(remote, "the SDK's allocator has no memory for a stream");
        return false;
    }
    stream->phase = SPI_STREAM_ASKING;
    notice_end(remote);
    return stream->call != NULL;
}

void spi_stream_dial(spi_remote_backend *remote) {
    spi_stream *stream = &remote->stream;
    spi_error error;
    stream->phase = SPI_STREAM_DIALING;
    stream->pinged = false;
    stream->draining = stream->refused_profile = false;
    stream->channel = spi_route_dial(&remote->route, &remote->hooks, &error);
    if (!stream->channel) {
        spi_stream_end(remote, "%s", error.message);
    } else if (!remote->hooks.never_reconnect || remote->route.address_count > 1) {
        spi_stream_pump(remote);
    } else if (start_call(remote)) { /* with no other server to keep them for, commands go now */
        stream->phase = SPI_STREAM_OPEN;
        remote->connection = SP_CONNECTION_CONNECTED;
    }
}

/* The call waits for the greeting, so that a stalled server does not wake to many attempts that we
 * gave up long ago. */
void spi_stream_pump(spi_remote_backend *remote) {
    spi_stream *stream = &remote->stream;
    if (stream->call) {
        pump_call(remote);
    } else if (stream->channel) {
        spi_channel_pump(stream->channel);
        if (spi_channel_failure(stream->channel)) {
            spi_stream_end(remote, "%s", spi_channel_failure(stream->channel));
        } else if (spi_channel_is_connected(stream->channel) && start_call(remote)) {
            spi_stream_ping(remote);
        }
    }
}

bool spi_stream_hand_over(spi_remote_backend *remote) {
    spi_stream *stream = &remote->stream;
    if (stream->phase == SPI_STREAM_OPEN && stream->held > 0) {
        if (!spi_outbox_send(&stream->outbox, stream->call)) {
            return false;
        }
        stream->held = 0;
    }
    spi_stream_pump(remote);
    return true;
}

static bool keep_reply(spi_buffer *replies, const uint8_t *bytes, size_t size) {
    uint32_t header = (uint32_t)size;
    return spi_buffer_reserve(replies, sizeof header + size) &&
           spi_buffer_append(replies, &header, sizeof header) &&
           spi_buffer_append(replies, bytes, size);
}

bool spi_stream_receive(spi_remote_backend *remote) {
    spi_stream *stream = &remote->stream;
    spi_inbox *inbox = &stream->inbox;
    spi_buffer_consume(&inbox->replies, inbox->read);
    inbox->read = 0;
    spi_stream_pump(remote);
    if (!stream->call) {
        return false;
    }
    size_t before = inbox->replies.size;
    const uint8_t *bytes = NULL;
    size_t size = 0;
    while (inbox->replies.size < FULL_INBOX && spi_call_receive(stream->call, &bytes, &size)) {
        if (!keep_reply(&inbox->replies, bytes, size)) {
            spi_stream_end(remote, "the SDK's allocator has no memory for a reply");
            return false;
        }
    }
    inbox->more = inbox->replies.size >= FULL_INBOX;
    notice_end(remote);
    return inbox->replies.size > before;
}
