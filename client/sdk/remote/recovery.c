#include "client/sdk/remote/recovery.h"

#include <math.h>

#include "base/clock.h"
#include "client/sdk/rebuild.h"
#include "client/sdk/remote/remote.h"

/* Seconds. */
#define LONGEST_SILENCE 2.0
#define LONGEST_COVERED_SILENCE 0.2 /* where a stand-in can answer; with a frame's wait, 250 ms */
#define LONGEST_HOLD 2.0
#define LONGEST_STEP 0.5 /* of a longer gap between polls, the rest is the game's own pause */
#define LONGEST_IDLE 1.0 /* well within the time for which a silent game keeps its world's name */
#define LONGEST_GOODBYE 2.0 /* of waiting for a quiet moment to leave a server that drains */
#define HEALTHY_SPELL 10.0

static double read_clock(const spi_remote_backend *remote) {
    if (remote->hooks.now) {
        return remote->hooks.now(remote->hooks.user);
    }
    return spi_clock_seconds();
}

static bool is_owed_an_answer(const spi_stream *stream) {
    if (stream->phase == SPI_STREAM_OPEN) {
        return stream->pinged || spi_stream_unanswered(stream) > 0;
    }
    return stream->channel != NULL;
}

static bool is_holding(const spi_remote_backend *remote) {
    return remote->stream.phase < SPI_STREAM_OPEN && remote->connection != SP_CONNECTION_CUT_OFF &&
           !remote->hooks.never_reconnect;
}

static void dial_if_due(spi_remote_backend *remote) {
    spi_recovery *recovery = &remote->recovery;
    if (remote->stream.phase == SPI_STREAM_NONE && recovery->now >= recovery->retry_at) {
        recovery->silent = recovery->asked_after = 0;
        recovery->leave_by = INFINITY;
        spi_stream_dial(remote);
    }
}

void spi_recovery_start(spi_remote_backend *remote) {
    double now = read_clock(remote);
    remote->recovery =
        (spi_recovery){.now = now, .polled_at = now, .retry_at = now, .spoke_at = now};
    dial_if_due(remote);
}

void spi_recovery_note_end(spi_remote_backend *remote) {
    spi_recovery *recovery = &remote->recovery;
    spi_route *route = &remote->route;
    spi_stream_phase phase = remote->stream.phase;
    bool was_open = phase >= SPI_STREAM_OPEN;
    if (remote->hooks.never_reconnect && (was_open || route->attempts >= route->address_count)) {
        remote->connection = SP_CONNECTION_ENDED;
    }
    if (remote->connection == SP_CONNECTION_ENDED) {
        return;
    }
    if (was_open && recovery->now - recovery->opened_at >= HEALTHY_SPELL) {
        route->failures = 0;
    } else if (phase == SPI_STREAM_LEAVING && route->failures > route->address_count) {
        route->failures = route->address_count; /* held commands cannot wait out a long backoff */
    }
    recovery->retry_at = recovery->now + spi_route_back_off(route);
    if (phase == SPI_STREAM_OPEN) {
        spi_remote_backend_cut_off(remote);
    }
}

void spi_recovery_settle(spi_remote_backend *remote) {
    spi_stream *stream = &remote->stream;
    if (remote->connection == SP_CONNECTION_ENDED) {
        remote->poses_dropped += spi_stream_discard(stream);
        return;
    }
    stream->phase = SPI_STREAM_NONE;
    if (remote->connection == SP_CONNECTION_CUT_OFF || spi_stream_unanswered(stream) > 0) {
        spi_remote_backend_cut_off(remote);
        remote->poses_dropped += spi_stream_discard(stream);
    }
}

static bool rebuild(spi_remote_backend *remote) {
    remote->rebuilding = true;
    bool rebuilt = spi_rebuild_world(remote->client, &remote->backend);
    remote->rebuilding = false;
    if (!rebuilt) {
        spi_stream_end(remote, "the SDK's allocator has no memory to rebuild the world");
    }
    return rebuilt;
}

/* A character that this server may yet refuse would lose its first poses in the move. */
static bool is_time_to_leave(const spi_remote_backend *remote) {
    double overdue = remote->recovery.now - remote->recovery.leave_by;
    if (spi_remote_backend_is_covered(remote) &&
        !spi_acked_sessions_are_settled(&remote->stream.sessions)) {
        return overdue >= LONGEST_COVERED_SILENCE;
    }
    return overdue >= 0 || !remote->client->cycling.first;
}

/* Between two frames, the world as it stands is queued for the next server, and commands follow. */
static void leave_if_due(spi_remote_backend *remote) {
    spi_recovery *recovery = &remote->recovery;
    spi_stream *stream = &remote->stream;
    if (stream->phase != SPI_STREAM_OPEN || !stream->draining || remote->hooks.never_reconnect) {
        return;
    }
    recovery->leave_by = fmin(recovery->leave_by, recovery->now + LONGEST_GOODBYE);
    uint64_t last_tick = stream->outbox.sequence;
    if (is_time_to_leave(remote) && stream->outbox.ticks.size == 0 && rebuild(remote)) {
        recovery->moved_after = last_tick;
        stream->phase = SPI_STREAM_LEAVING;
        spi_call_close_send(stream->call);
        spi_stream_pump(remote);
    }
}

static bool send_held(spi_remote_backend *remote) {
    spi_recovery *recovery = &remote->recovery;
    if (remote->stream.phase == SPI_STREAM_OPEN && remote->stream.held > 0) {
        recovery->spoke_at = recovery->now;
    }
    return spi_stream_hand_over(remote);
}

bool spi_recovery_flush(spi_remote_backend *remote) {
    remote->recovery.now = read_clock(remote);
    if (remote->connection != SP_CONNECTION_CUT_OFF) {
        spi_stream_seal(&remote->stream);
    }
    dial_if_due(remote);
    bool sent = send_held(remote);
    leave_if_due(remote);
    return sent;
}

void spi_recovery_listen(spi_remote_backend *remote) {
    spi_recovery *recovery = &remote->recovery;
    spi_stream *stream = &remote->stream;
    recovery->now = read_clock(remote);
    double since = recovery->polled_at;
    recovery->polled_at = recovery->now;
    double step = fmin(recovery->now - since, LONGEST_STEP);
    if (is_holding(remote) || stream->phase == SPI_STREAM_LEAVING) {
        recovery->holding += step;
    }
    if (!recovery->owed) { /* nothing was owed before we spoke */
        step = fmin(step, recovery->now - recovery->spoke_at);
    }
    bool heard = spi_stream_receive(remote) || stream->inbox.replies.size > 0;
    if (heard && stream->phase == SPI_STREAM_ASKING) {
        recovery->round_trip = recovery->silent - recovery->asked_after;
    } else if (stream->phase == SPI_STREAM_DIALING) {
        recovery->asked_after = recovery->silent;
    }
    recovery->owed = !heard && is_owed_an_answer(stream);
    recovery->silent = recovery->owed ? recovery->silent + step : 0;
}

static void open_stream(spi_remote_backend *remote) {
    spi_recovery *recovery = &remote->recovery;
    if (remote->connection == SP_CONNECTION_CUT_OFF) {
        if (!rebuild(remote)) {
            return;
        }
        spi_stream_seal(&remote->stream);
    }
    recovery->reconnects += remote->connection != SP_CONNECTION_CONNECTING;
    recovery->opened_at = recovery->now;
    recovery->spoke_at = recovery->now;
    recovery->holding = 0;
    remote->stream.phase = SPI_STREAM_OPEN;
    remote->connection = SP_CONNECTION_CONNECTED;
}

static void watch_attempt(spi_remote_backend *remote) {
    spi_stream *stream = &remote->stream;
    double patience = spi_route_patience(&remote->route);
    if (stream->phase == SPI_STREAM_ASKING && !stream->pinged) {
        if (!remote->owes_replay) {
            open_stream(remote);
        }
    } else if (remote->recovery.silent >= patience && stream->phase == SPI_STREAM_ASKING) {
        spi_stream_end(remote, "the server at %s has not opened the world in %g s",
                       remote->route.address, patience);
    } else if (remote->recovery.silent >= patience) {
        remote->recovery.silent = 0;
        spi_channel_give_up_waiting(stream->channel);
        spi_stream_pump(remote);
    }
}

static double longest_covered_wait(const spi_remote_backend *remote) {
    return fmin(fmax(LONGEST_COVERED_SILENCE, 2 * remote->recovery.round_trip), LONGEST_SILENCE);
}

/* A game that is under way waits no longer for its next server than for a silent one. */
static double longest_hold(const spi_remote_backend *remote) {
    return spi_remote_backend_is_covered(remote) && remote->connection == SP_CONNECTION_CONNECTED
               ? longest_covered_wait(remote)
               : LONGEST_HOLD;
}

/* A server's first tick builds the world, which may take a while. */
static double longest_silence(const spi_remote_backend *remote) {
    return spi_remote_backend_is_covered(remote) && remote->stream.has_answered
               ? longest_covered_wait(remote)
               : LONGEST_SILENCE;
}

static void watch_server(spi_remote_backend *remote) {
    spi_recovery *recovery = &remote->recovery;
    spi_stream *stream = &remote->stream;
    if (recovery->silent > longest_silence(remote) && !remote->hooks.never_reconnect) {
        spi_stream_end(remote, "the server at %s has been silent for %.2g s", remote->route.address,
                       longest_silence(remote));
    } else if (stream->phase == SPI_STREAM_OPEN && stream->held > 0) {
        if (!send_held(remote)) {
            spi_stream_end(remote, "the SDK's allocator has no memory for a tick");
        }
    } else if (!is_owed_an_answer(stream) && recovery->now >= recovery->spoke_at + LONGEST_IDLE) {
        recovery->spoke_at = recovery->now;
        spi_stream_ping(remote);
    }
}

static void stop_holding(spi_remote_backend *remote) {
    spi_stream *stream = &remote->stream;
    if (!stream->cause.message[0]) {
        spi_fail(&stream->cause, "the server at %s has not answered in %g s", remote->route.address,
                 longest_hold(remote));
    }
    spi_remote_backend_cut_off(remote);
    remote->poses_dropped += spi_stream_discard(stream);
}

void spi_recovery_tend(spi_remote_backend *remote) {
    const spi_stream *stream = &remote->stream;
    dial_if_due(remote);
    if (stream->phase == SPI_STREAM_DIALING || stream->phase == SPI_STREAM_ASKING) {
        watch_attempt(remote);
    }
    if (stream->phase == SPI_STREAM_OPEN || stream->phase == SPI_STREAM_LEAVING) {
        watch_server(remote);
    }
    leave_if_due(remote);
    if (is_holding(remote) && remote->recovery.holding > longest_hold(remote)) {
        stop_holding(remote);
    }
}

double spi_recovery_rest(const spi_remote_backend *remote) {
    const spi_recovery *recovery = &remote->recovery;
    const spi_stream *stream = &remote->stream;
    double due = INFINITY;
    if (is_holding(remote) || is_owed_an_answer(stream) || stream->draining) {
        double patience = is_holding(remote) ? longest_hold(remote) : longest_silence(remote);
        due = recovery->polled_at + fmin(LONGEST_STEP, patience) / 2;
    }
    if (stream->phase == SPI_STREAM_NONE) {
        due = fmin(due, recovery->retry_at);
    } else if (!is_owed_an_answer(stream)) {
        due = fmin(due, recovery->spoke_at + LONGEST_IDLE);
    }
    return due - read_clock(remote);
}
