#include "client/cli/play/playback.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/memory.h"
#include "client/cli/play/speedometer.h"
#include "client/sdk/hooks.h"
#include "proto/json/print.h"
#include "sixphase/v1/analyzer.pb-c.h"

enum {
    MAX_UNANSWERED = 64, /* ticks */
    MAX_TICKS = 1 << 22, /* bounds the run's memory; 19 hours at 60 Hz */
};

static const char PROFILE[] = "clip";
static const double LONGEST_WAIT = 0.1; /* seconds */

typedef struct clip_player {
    const spi_playback *playback;
    spi_actor *actor;
    spi_run *run;
    spi_speedometer speedometer;
    sp_client *client;
    size_t rates_answered;
    uint64_t ticks_answered;
    double owed_since; /* on the clock: the last reply, or the last moment at which none was owed */
    bool failed;
    spi_error *error; /* of the first failure */
} clip_player;

static double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

SPI_PRINTF(2, 3) static void fail(clip_player *player, const char *format, ...) {
    if (!player->failed) {
        va_list arguments;
        va_start(arguments, format);
        spi_fail_with_list(player->error, format, arguments);
        va_end(arguments);
    }
    player->failed = true;
}

static double time_of_tick(const clip_player *player, size_t tick) {
    return player->actor->performance->first_time + (double)tick / player->playback->hertz;
}

static bool print_reply(spi_terminal *terminal, const Sixphase__V1__TickReply *reply) {
    char *line = spi_json_print(&reply->base);
    if (!line) {
        return false;
    }
    spi_print(terminal, "%s\n", line);
    free(line);
    return true;
}

static void take_reply(void *user, const uint8_t *bytes, size_t size) {
    clip_player *player = user;
    Sixphase__V1__TickReply *reply = sixphase__v1__tick_reply__unpack(NULL, size, bytes);
    if (!reply) {
        fail(player, "a reply from %s cannot be read",
             spi_remote_address(player->playback->remote));
        return;
    }
    bool kept = !player->playback->json || print_reply(player->playback->json, reply);
    /* No event names a region that never moves. */
    for (size_t i = 0; reply->n_opened > 0 && i < reply->opened[0]->n_regions; i++) {
        kept = kept && spi_run_add_region(player->run, reply->opened[0]->regions[i]);
    }
    if (!kept) {
        fail(player, "out of memory");
    }
    sixphase__v1__tick_reply__free_unpacked(reply, NULL);
}

/* Each tick asks for one rate, so the answers count off the ticks. */
static bool take_rate(clip_player *player, const sp_play_rate *answer) {
    double time = time_of_tick(player, player->rates_answered++);
    float speed = spi_actor_speed(player->actor, time) * player->run->meters_per_unit;
    double previous = player->run->last_time;
    player->run->last_time = time;
    if (time > previous &&
        !spi_speedometer_read(&player->speedometer, previous, time, player->run)) {
        return false;
    }
    return spi_run_add_rate(player->run, &(spi_run_rate){time, speed, *answer});
}

static void take_event(clip_player *player, const sp_event *event) {
    if (event->kind == SP_EVENT_DISCONNECTED) {
        fail(player, "%s%s", player->ticks_answered ? "the server was lost: " : "",
             event->problem.message);
    } else if (event->kind == SP_EVENT_REFUSAL) {
        fail(player, "the server refused: %s", event->problem.message);
    } else if (!(event->kind == SP_EVENT_PLAY_RATE ? take_rate(player, &event->play_rate)
                                                   : spi_run_add_event(player->run, event))) {
        fail(player, "out of memory");
    }
}

/* Returns how many ticks are still unanswered. */
static uint64_t take_events(clip_player *player) {
    sp_event events[64];
    for (size_t count = SPI_COUNT(events); count == SPI_COUNT(events);) {
        count = sp_poll(player->client, events, SPI_COUNT(events), sizeof events[0]);
        for (size_t i = 0; i < count; i++) {
            take_event(player, &events[i]);
        }
    }
    spi_tick_counts ticks = spi_client_tick_counts(player->client);
    if (ticks.answered > player->ticks_answered) {
        player->ticks_answered = ticks.answered;
        player->owed_since = clock_seconds();
    }
    return ticks.sent - ticks.answered;
}

/* Takes events until the clock reaches `due` and at most `allowed` ticks are unanswered. */
static void wait_for(clip_player *player, double due, uint64_t allowed) {
    for (;;) {
        /* Read first, so that a pause of our own is not blamed on the server. */
        double now = clock_seconds();
        uint64_t unanswered = take_events(player);
        if (unanswered > 0 && now - player->owed_since > player->playback->patience) {
            fail(player, "the server at %s has not answered for %g s",
                 spi_remote_address(player->playback->remote), player->playback->patience);
        }
        if (player->failed || (now >= due && unanswered <= allowed)) {
            return;
        }
        double seconds = now < due ? fmin(due - now, LONGEST_WAIT) : LONGEST_WAIT;
        spi_client_wait(player->client, (int)ceil(seconds * 1000));
    }
}

/* Sends what was queued, if queueing it went well. */
static void send_tick(clip_player *player, sp_status queued) {
    if (spi_client_tick_counts(player->client).sent == player->ticks_answered) {
        player->owed_since = clock_seconds();
    }
    sp_status status = queued == SP_OK ? sp_flush(player->client) : queued;
    if (status == SP_DISCONNECTED) {
        take_events(player); /* its event knows the cause */
    }
    if (status != SP_OK) {
        fail(player, "%s", sp_last_error(player->client));
    }
}

static void perform(clip_player *player, size_t tick_count) {
    const spi_playback *playback = player->playback;
    double start = clock_seconds();
    for (size_t tick = 0; tick < tick_count && !player->failed; tick++) {
        if (playback->watch && !playback->watch(playback->user, player->run)) {
            return;
        }
        send_tick(player,
                  spi_actor_step(player->actor, player->client, time_of_tick(player, tick)));
        double next = playback->fast ? 0 : start + (double)(tick + 1) / playback->hertz;
        wait_for(player, next, MAX_UNANSWERED - 1);
    }
}

bool spi_play(const spi_playback *playback, spi_actor *actor, spi_run *run, spi_error *error) {
    const spi_performance *performance = actor->performance;
    *run = (spi_run){.first_time = performance->first_time,
                     .last_time = performance->first_time,
                     .meters_per_unit = performance->meters_per_unit,
                     .actions = actor->actions,
                     .action_count = actor->action_count};
    double duration = performance->last_time - performance->first_time;
    double tick_count = floor(duration * playback->hertz + 1e-6) + 1;
    if (tick_count > MAX_TICKS) {
        return spi_fail(error, "the clip lasts %g s, which is over %d ticks at %g Hz", duration,
                        MAX_TICKS, playback->hertz);
    }
    clip_player player = {.playback = playback, .actor = actor, .run = run, .error = error};
    if (!spi_speedometer_open(&player.speedometer, performance, error)) {
        return false;
    }
    sp_options options = {.size = sizeof options};
    spi_remote_fill_options(playback->remote, &options);
    player.client = sp_connect(&options);
    if (!player.client) {
        return spi_fail(error, "out of memory");
    }
    spi_client_set_reply_hook(player.client, take_reply, &player);

    sp_status status = spi_define_performance_profile(player.client, PROFILE, performance);
    send_tick(&player, status == SP_OK ? spi_actor_open(actor, player.client, PROFILE) : status);
    wait_for(&player, 0, 0);
    perform(&player, (size_t)tick_count);
    if (!player.failed) {
        send_tick(&player, sp_close(player.client, actor->character));
        wait_for(&player, 0, 0);
    }
    sp_disconnect(player.client);
    return !player.failed;
}
