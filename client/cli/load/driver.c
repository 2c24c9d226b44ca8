#include "client/cli/load/driver.h"

#include <inttypes.h>
#include <math.h>

#include "base/clock.h"
#include "base/memory.h"
#include "client/sdk/hooks.h"

static const double MAX_UNANSWERED_SNAPSHOTS = 32768; /* which fit in the SDK's backlog */

static size_t character_count(const spi_driver *driver) {
    const spi_workload *workload = &driver->shared->outcome->workload;
    return (workload->characters - driver->index - 1) / workload->connections + 1;
}

static size_t character_at(const spi_driver *driver, size_t i) {
    return driver->index + i * driver->shared->outcome->workload.connections;
}

/* NULL for the last of an odd number. */
static spi_determinism_check *twins_of(const spi_driver_shared *shared, uint64_t character) {
    return character / 2 < shared->outcome->workload.characters / 2 ? &shared->pairs[character / 2]
                                                                    : NULL;
}

static void note_difference(spi_driver_shared *shared, uint64_t pair) {
    spi_outcome_fault(shared->outcome, &shared->outcome->mismatches,
                      "characters %" PRIu64 " and %" PRIu64
                      " got the same commands and different answers",
                      2 * pair, 2 * pair + 1);
}

bool spi_driver_open(spi_driver *driver, const sp_options *options, const spi_clip_setup *setup,
                     spi_error *error) {
    sp_client *client = driver->client =
        spi_client_connect(options, &(spi_client_hooks){.server_only = true});
    sp_status status = spi_clip_setup_define(setup, client);
    for (size_t i = 0; status == SP_OK && i < character_count(driver); i++) {
        status = sp_open(client, character_at(driver, i),
                         SP_WITH(sp_session, .profile = setup->profile->name));
    }
    if (status != SP_OK || sp_flush(client) != SP_OK) {
        return spi_fail(error, "%s", sp_last_error(client));
    }
    driver->opening_ticks = spi_client_tick_counts(client).sent;
    driver->owed = true;
    return true;
}

void spi_driver_close(spi_driver *driver) {
    sp_disconnect(driver->client);
    driver->client = NULL;
    driver->owed = false;
    driver->next_send = INFINITY;
}

void spi_driver_schedule(spi_driver *driver, double start) {
    const spi_workload *workload = &driver->shared->outcome->workload;
    double period = 1 / workload->hertz;
    double window = MAX_UNANSWERED_SNAPSHOTS / (double)character_count(driver);
    driver->tracker = (spi_frame_tracker){
        .first_due = start + period * (double)driver->index / (double)workload->connections,
        .period = period,
        .window = (uint32_t)fmin(fmax(window, 1), SPI_FRAME_TRACKER_MAX_WINDOW),
    };
    driver->next_send = driver->tracker.first_due;
}

static void end_early(spi_driver *driver, const char *cause) {
    spi_outcome *outcome = driver->shared->outcome;
    spi_outcome_fault(outcome, &outcome->disconnects, "%s%s",
                      driver->tracker.frames_sent ? "a connection was lost: " : "", cause);
    spi_driver_close(driver);
}

void spi_driver_send(spi_driver *driver) {
    const spi_clip_loop *loop = &driver->shared->loop;
    spi_outcome *outcome = driver->shared->outcome;
    spi_frame_tracker *tracker = &driver->tracker;
    sp_status status = SP_OK;
    for (size_t i = 0, count = character_count(driver); status == SP_OK && i < count; i++) {
        size_t character = character_at(driver, i);
        status = spi_clip_loop_step(loop, driver->client, character,
                                    spi_clip_loop_place(loop, character / 2), tracker->frames_sent);
    }
    double lateness = spi_clock_seconds() - driver->next_send;
    status = status == SP_OK ? sp_flush(driver->client) : status;

    uint64_t ticks =
        spi_client_tick_counts(driver->client).sent - driver->opening_ticks - tracker->ticks_sent;
    if (ticks > 0) {
        spi_frame_tracker_send(tracker, (uint32_t)ticks);
        spi_histogram_add(&outcome->lateness, lateness);
        outcome->ticks_sent += ticks;
        driver->owed = true;
        driver->next_send = spi_frame_tracker_next_send(tracker);
    }
    if (status == SP_DISCONNECTED) {
        spi_driver_receive(driver); /* the last replies, and the cause */
    } else if (status != SP_OK) {
        end_early(driver, sp_last_error(driver->client));
    }
}

static void take_answer(spi_driver *driver, const sp_event *event) {
    spi_outcome *outcome = driver->shared->outcome;
    uint64_t character = event->character;
    if (character >= outcome->workload.characters ||
        character % outcome->workload.connections != driver->index) {
        spi_outcome_fault(outcome, &outcome->mismatches,
                          "a world got an event of character %" PRIu64 ", which it never opened",
                          character);
        return;
    }
    outcome->responses += event->kind == SP_EVENT_RESPONSE;
    outcome->hit_windows += event->kind == SP_EVENT_HIT_WINDOW && event->hit_window.open;
    outcome->play_rates += event->kind == SP_EVENT_PLAY_RATE;
    driver->play_rates += event->kind == SP_EVENT_PLAY_RATE;
    spi_determinism_check *twins = twins_of(driver->shared, character);
    if (twins && event->kind == SP_EVENT_CYCLE_END &&
        event->cycle_end.reason == SP_END_DISCONNECTED) {
        twins->stopped = true;
    }
    if (twins && !spi_determinism_check_add(twins, (int)(character % 2), event)) {
        note_difference(driver->shared, character / 2);
    }
}

/* From here on, its characters have lived through something that their twins may not have. */
static void part_twins(spi_driver *driver) {
    for (size_t i = 0; i < character_count(driver); i++) {
        spi_determinism_check *twins = twins_of(driver->shared, character_at(driver, i));
        if (twins) {
            twins->stopped = true;
        }
    }
}

static void notice_move(spi_driver *driver) {
    sp_state state = {.size = sizeof state};
    sp_get_state(driver->client, &state);
    if (state.reconnects > driver->reconnects) {
        driver->reconnects = state.reconnects;
        part_twins(driver);
    }
}

static void count_replies(spi_driver *driver) {
    spi_outcome *outcome = driver->shared->outcome;
    spi_tick_counts ticks = spi_client_tick_counts(driver->client);
    double now = spi_clock_seconds();
    while (driver->opening_ticks + driver->tracker.ticks_answered < ticks.answered) {
        spi_frame_tracker_answer(&driver->tracker, now, &outcome->latency);
        outcome->ticks_answered++;
    }
    driver->owed = ticks.answered < ticks.sent;
    driver->next_send = spi_frame_tracker_next_send(&driver->tracker);
}

void spi_driver_receive(spi_driver *driver) {
    spi_outcome *outcome = driver->shared->outcome;
    sp_event events[1024]; /* many, since each poll costs a system call */
    size_t count = SPI_COUNT(events);
    while (driver->client && count == SPI_COUNT(events)) {
        count = sp_poll(driver->client, events, SPI_COUNT(events), sizeof *events);
        count_replies(driver);
        notice_move(driver);
        for (const sp_event *event = events; driver->client && event < events + count; event++) {
            if (event->kind == SP_EVENT_DISCONNECTED || event->kind == SP_EVENT_CUT_OFF) {
                end_early(driver, event->problem.message);
            } else if (event->kind == SP_EVENT_REFUSAL) {
                spi_outcome_fault(outcome, &outcome->refusals, "the server refused: %s",
                                  event->problem.message);
            } else {
                take_answer(driver, event);
            }
        }
    }
}

void spi_driver_settle(spi_driver *driver, uint64_t frames) {
    spi_outcome *outcome = driver->shared->outcome;
    uint64_t lost = spi_frame_tracker_lost(&driver->tracker, frames);
    outcome->ticks_lost += lost;
    if (driver->client) {
        spi_frame_tracker_give_up(&driver->tracker, frames, spi_clock_seconds(), &outcome->latency);
    }
    if (lost > 0) {
        part_twins(driver);
    }
    /* Twins would agree on silence. */
    uint64_t requests = frames * character_count(driver);
    if (lost == 0 && outcome->refusals == 0 && driver->play_rates != requests) {
        spi_outcome_fault(outcome, &outcome->mismatches,
                          "a world asked for %" PRIu64 " play rates and got %" PRIu64, requests,
                          driver->play_rates);
    }
}

void spi_drivers_finish(spi_driver_shared *shared) {
    for (size_t pair = 0; pair < shared->outcome->workload.characters / 2; pair++) {
        if (!spi_determinism_check_finish(&shared->pairs[pair])) {
            note_difference(shared, pair);
        }
    }
}
