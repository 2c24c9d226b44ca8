#include "client/sdk/recovery.h"

#include <math.h>

#include "base/clock.h"
#include "client/sdk/client.h"
#include "client/sdk/rebuild.h"

/* Seconds. */
#define LONGEST_SILENCE 2.0
#define LONGEST_HOLD 2.0
#define LONGEST_STEP 0.5    /* of a longer gap between polls, the rest is the game's own pause */
#define LONGEST_IDLE 5.0    /* well within the time after which a server drops a silent client */
#define LONGEST_GOODBYE 2.0 /* of waiting for a quiet moment to leave a server that drains */
#define HEALTHY_SPELL 10.0
#define LONGEST_STRAY 120.0 /* for which TCP may go on delivering what a closed socket held */

static double read_clock(const sp_client *client) {
    if (client->hooks.now) {
        return client->hooks.now(client->hooks.user);
    }
    return spi_clock_seconds();
}

static bool is_owed_an_answer(const spi_stream *stream) {
    if (stream->phase == SPI_STREAM_OPEN) {
        return stream->pinged || spi_stream_unanswered(stream) > 0;
    }
    return stream->channel != NULL;
}

static bool is_holding(const sp_client *client) {
    return client->stream.phase < SPI_STREAM_OPEN && client->connection != SP_CONNECTION_CUT_OFF &&
           !client->hooks.never_reconnect;
}

static void dial_if_due(sp_client *client) {
    spi_recovery *recovery = &client->recovery;
    if (client->stream.phase == SPI_STREAM_NONE && recovery->now >= recovery->retry_at) {
        recovery->silent = 0;
        recovery->leave_by = INFINITY;
        spi_stream_dial(client);
    }
}

void spi_recovery_start(sp_client *client) {
    double now = read_clock(client);
    client->recovery =
        (spi_recovery){.now = now, .polled_at = now, .retry_at = now, .spoke_at = now};
    dial_if_due(client);
}

void spi_recovery_note_end(sp_client *client) {
    spi_recovery *recovery = &client->recovery;
    spi_route *route = &client->route;
    spi_stream_phase phase = client->stream.phase;
    bool was_open = phase >= SPI_STREAM_OPEN;
    if (client->hooks.never_reconnect && (was_open || route->attempts >= route->address_count)) {
        client->connection = SP_CONNECTION_ENDED;
    }
    if (client->connection == SP_CONNECTION_ENDED) {
        return;
    }
    if (was_open && recovery->now - recovery->opened_at >= HEALTHY_SPELL) {
        route->failures = 0;
    } else if (phase == SPI_STREAM_LEAVING && route->failures > route->address_count) {
        route->failures = route->address_count; /* held commands cannot wait out a long backoff */
    }
    recovery->retry_at = recovery->now + spi_route_back_off(route);
    if (phase == SPI_STREAM_OPEN) {
        client->connection = SP_CONNECTION_CUT_OFF;
    }
}

static void give_up_commands(sp_client *client) {
    client->poses_dropped += spi_stream_discard(&client->stream);
    spi_rates_take_over(&client->rates);
}

void spi_recovery_settle(sp_client *client) {
    spi_stream *stream = &client->stream;
    if (client->connection == SP_CONNECTION_ENDED) {
        client->poses_dropped += spi_stream_discard(stream);
        return;
    }
    stream->phase = SPI_STREAM_NONE;
    if (client->connection == SP_CONNECTION_CUT_OFF || spi_stream_unanswered(stream) > 0) {
        client->connection = SP_CONNECTION_CUT_OFF;
        give_up_commands(client);
    }
}

static bool rebuild(sp_client *client) {
    bool rebuilt = spi_rebuild_world(client);
    if (!rebuilt) {
        spi_stream_end(client, "the SDK's allocator has no memory to rebuild the world");
    }
    return rebuilt;
}

/* Between two frames, the world as it stands is queued for the next server, and commands follow. */
static void leave_if_due(sp_client *client) {
    spi_recovery *recovery = &client->recovery;
    spi_stream *stream = &client->stream;
    if (stream->phase != SPI_STREAM_OPEN || !stream->draining || client->hooks.never_reconnect) {
        return;
    }
    recovery->leave_by = fmin(recovery->leave_by, recovery->now + LONGEST_GOODBYE);
    bool due = !spi_cycles_any_open(&client->cycles) || recovery->now >= recovery->leave_by;
    if (due && stream->outbox.ticks.size == 0 && rebuild(client)) {
        stream->phase = SPI_STREAM_LEAVING;
        spi_call_close_send(stream->call);
        spi_stream_pump(client);
    }
}

static bool send_held(sp_client *client) {
    spi_recovery *recovery = &client->recovery;
    if (client->stream.phase == SPI_STREAM_OPEN && client->stream.held > 0) {
        recovery->spoke_at = recovery->now;
    }
    return spi_stream_hand_over(client);
}

bool spi_recovery_flush(sp_client *client) {
    client->recovery.now = read_clock(client);
    if (client->connection != SP_CONNECTION_CUT_OFF) {
        spi_stream_seal(&client->stream);
    }
    dial_if_due(client);
    bool sent = send_held(client);
    leave_if_due(client);
    return sent;
}

void spi_recovery_listen(sp_client *client) {
    spi_recovery *recovery = &client->recovery;
    spi_stream *stream = &client->stream;
    recovery->now = read_clock(client);
    double since = recovery->polled_at;
    recovery->polled_at = recovery->now;
    double step = fmin(recovery->now - since, LONGEST_STEP);
    recovery->holding = is_holding(client) ? recovery->holding + step : recovery->holding;
    if (!recovery->owed) { /* nothing was owed before we spoke */
        step = fmin(step, recovery->now - recovery->spoke_at);
    }
    bool heard = spi_stream_receive(client) || stream->inbox.replies.size > 0;
    recovery->owed = !heard && is_owed_an_answer(stream);
    recovery->silent = recovery->owed ? recovery->silent + step : 0;
}

static void open_stream(sp_client *client) {
    spi_recovery *recovery = &client->recovery;
    if (client->connection == SP_CONNECTION_CUT_OFF) {
        if (!rebuild(client)) {
            return;
        }
        spi_stream_seal(&client->stream);
    }
    recovery->reconnects += client->connection != SP_CONNECTION_CONNECTING;
    recovery->opened_at = recovery->now;
    recovery->spoke_at = recovery->now;
    recovery->holding = 0;
    client->stream.phase = SPI_STREAM_OPEN;
    client->connection = SP_CONNECTION_CONNECTED;
}

static void note_stray(spi_recovery *recovery) {
    recovery->strays = recovery->now < recovery->strays_until ? recovery->strays + 1 : 1;
    recovery->strays_until = recovery->now + LONGEST_STRAY;
}

bool spi_recovery_blame_stray(spi_recovery *recovery) {
    bool possible = recovery->strays > 0 && recovery->now < recovery->strays_until;
    recovery->strays -= possible;
    return possible;
}

static void watch_attempt(sp_client *client) {
    spi_stream *stream = &client->stream;
    double patience = spi_route_patience(&client->route);
    if (stream->phase == SPI_STREAM_ASKING && !stream->pinged) {
        open_stream(client);
    } else if (client->recovery.silent >= patience && stream->phase == SPI_STREAM_ASKING) {
        note_stray(&client->recovery);
        spi_stream_end(client, "the server at %s has not opened the world in %g s",
                       client->route.address, patience);
    } else if (client->recovery.silent >= patience) {
        client->recovery.silent = 0;
        spi_channel_give_up_waiting(stream->channel);
        spi_stream_pump(client);
    }
}

static void watch_server(sp_client *client) {
    spi_recovery *recovery = &client->recovery;
    spi_stream *stream = &client->stream;
    if (recovery->silent > LONGEST_SILENCE && !client->hooks.never_reconnect) {
        spi_stream_end(client, "the server at %s has been silent for %g s", client->route.address,
                       LONGEST_SILENCE);
    } else if (stream->phase == SPI_STREAM_OPEN && stream->held > 0) {
        if (!send_held(client)) {
            spi_stream_end(client, "the SDK's allocator has no memory for a tick");
        }
    } else if (!is_owed_an_answer(stream) && recovery->now >= recovery->spoke_at + LONGEST_IDLE) {
        recovery->spoke_at = recovery->now;
        spi_stream_ping(client);
    }
}

static void stop_holding(sp_client *client) {
    spi_stream *stream = &client->stream;
    if (!stream->cause.message[0]) {
        spi_fail(&stream->cause, "the server at %s has not answered in %g s", client->route.address,
                 LONGEST_HOLD);
    }
    client->connection = SP_CONNECTION_CUT_OFF;
    give_up_commands(client);
}

void spi_recovery_tend(sp_client *client) {
    const spi_stream *stream = &client->stream;
    dial_if_due(client);
    if (stream->phase == SPI_STREAM_DIALING || stream->phase == SPI_STREAM_ASKING) {
        watch_attempt(client);
    }
    if (stream->phase == SPI_STREAM_OPEN || stream->phase == SPI_STREAM_LEAVING) {
        watch_server(client);
    }
    leave_if_due(client);
    if (is_holding(client) && client->recovery.holding > LONGEST_HOLD) {
        stop_holding(client);
    }
}

double spi_recovery_rest(const sp_client *client) {
    const spi_recovery *recovery = &client->recovery;
    const spi_stream *stream = &client->stream;
    double due = INFINITY;
    if (is_holding(client) || is_owed_an_answer(stream) || stream->draining) {
        due = recovery->polled_at + LONGEST_STEP / 2;
    }
    if (stream->phase == SPI_STREAM_NONE) {
        due = fmin(due, recovery->retry_at);
    } else if (!is_owed_an_answer(stream)) {
        due = fmin(due, recovery->spoke_at + LONGEST_IDLE);
    }
    return due - read_clock(client);
}
