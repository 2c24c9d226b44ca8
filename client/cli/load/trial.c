#include "client/cli/load/trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/system/interrupt.h"
#include "client/cli/load/driver.h"
#include "client/cli/load/system.h"
#include "client/sdk/hooks.h"

enum {
    OPENING_PATIENCE = 10, /* seconds */
};

static const double LONGEST_WAIT = 0.1; /* seconds; bounds how late an interrupt is seen */

typedef struct trial_state {
    const spi_trial *trial;
    spi_driver_shared shared;
    spi_driver *drivers;
    size_t driver_count;
    struct pollfd *descriptors; /* room for one wait */
    size_t *watched;            /* the driver of each descriptor */
    uint64_t frames;            /* that each driver must send */
} trial_state;

/* Waits for replies, at most until the clock reads `until`, and takes them. Only the connections
 * that are owed one are watched, which keeps a wait cheap among thousands. */
static void take_replies(trial_state *state, double until) {
    double wait = fmin(fmax(until - spi_clock_seconds(), 0), LONGEST_WAIT);
    size_t count = 0;
    for (size_t i = 0; i < state->driver_count; i++) {
        spi_driver *driver = &state->drivers[i];
        if (!driver->owed) {
            continue;
        }
        if (spi_client_ready(driver->client, &state->descriptors[count])) {
            spi_driver_receive(driver);
            wait = 0;
        } else {
            state->watched[count++] = i;
        }
    }
    bool ready = spi_await_connections(state->descriptors, count, wait);
    for (size_t i = 0; ready && i < count; i++) {
        if (state->descriptors[i].revents) {
            spi_driver_receive(&state->drivers[state->watched[i]]);
        }
    }
}

static bool any_owed(const trial_state *state) {
    for (size_t i = 0; i < state->driver_count; i++) {
        if (state->drivers[i].owed) {
            return true;
        }
    }
    return false;
}

static bool open_drivers(trial_state *state, spi_error *error) {
    /* A world that took a live one's name would end it, so no two trials may share a name. */
    uint64_t tag = 0;
    if (!spi_system_random(&tag)) {
        return spi_fail(error, "the system has no random numbers, by which to name the worlds");
    }
    for (size_t i = 0; i < state->driver_count; i++) {
        char world[48];
        (void)snprintf(world, sizeof world, "load-%012" PRIx64 "-%zu", tag >> 16, i);
        state->drivers[i] = (spi_driver){.shared = &state->shared, .index = i};
        sp_options *options = SP_WITH(sp_options, .world = world);
        spi_remote_fill_options(&state->trial->remote, options);
        if (!spi_driver_open(&state->drivers[i], options, state->trial->setup, error)) {
            return false;
        }
    }
    return true;
}

static bool await_opening(trial_state *state, spi_error *error) {
    double deadline = spi_clock_seconds() + OPENING_PATIENCE;
    while (any_owed(state)) {
        if (spi_interrupted()) {
            return spi_fail(error, "interrupted before the server had opened the characters");
        }
        if (spi_clock_seconds() > deadline) {
            return spi_fail(error, "the server at %s has not opened the characters in %d s",
                            spi_remote_address(&state->trial->remote), OPENING_PATIENCE);
        }
        take_replies(state, deadline);
    }
    return spi_outcome_check(state->shared.outcome, error);
}

static double next_send(const trial_state *state, const spi_driver *driver) {
    return driver->tracker.frames_sent < state->frames ? driver->next_send : INFINITY;
}

/* At most one frame each, so that replies are read while we catch up. Returns when the next is to
 * be sent. */
static double send_frames(trial_state *state, double now) {
    double next = INFINITY;
    for (size_t i = 0; i < state->driver_count; i++) {
        spi_driver *driver = &state->drivers[i];
        if (next_send(state, driver) <= now) {
            spi_driver_send(driver);
        }
        if (next_send(state, driver) < next) {
            next = driver->next_send;
        }
    }
    return next;
}

static void drive(trial_state *state) {
    const spi_trial *trial = state->trial;
    spi_outcome *outcome = state->shared.outcome;
    double hertz = trial->workload.hertz;
    double start = spi_clock_seconds();
    double cpu_at_start = spi_processor_seconds();
    for (size_t i = 0; i < state->driver_count; i++) {
        spi_driver_schedule(&state->drivers[i], start);
    }
    state->frames = (uint64_t)fmax(round(trial->workload.seconds * hertz), 1);
    for (double next_watch = 1;;) {
        double now = spi_clock_seconds();
        outcome->elapsed = now - start;
        if (spi_interrupted() && !outcome->interrupted) {
            outcome->interrupted = true;
            state->frames = (uint64_t)fmin(outcome->elapsed * hertz + 1, (double)state->frames);
        }
        if (trial->watch && outcome->elapsed >= next_watch) {
            trial->watch(trial->user, outcome);
            next_watch = floor(outcome->elapsed) + 1;
        }
        double next = send_frames(state, now);
        double deadline = start + (double)state->frames / hertz + trial->patience;
        if (now > deadline || (isinf(next) && !any_owed(state))) {
            break;
        }
        take_replies(state, next);
    }
    /* The last frame lasts as long as any other, however soon it is answered. */
    double sent = (double)state->drivers[0].tracker.frames_sent / hertz;
    outcome->elapsed = fmax(spi_clock_seconds() - start, sent);
    outcome->cpu_share = (spi_processor_seconds() - cpu_at_start) / outcome->elapsed;
}

static bool run_state(trial_state *state, spi_error *error) {
    if (!state->drivers || !state->descriptors || !state->watched || !state->shared.pairs) {
        return spi_fail(error, "there is no memory for so many characters; try fewer");
    }
    if (!open_drivers(state, error) ||
        !spi_clip_loop_sample(&state->shared.loop, state->trial->setup,
                              state->trial->workload.hertz, error) ||
        !await_opening(state, error)) {
        return false;
    }
    drive(state);
    for (size_t i = 0; i < state->driver_count; i++) {
        spi_driver_settle(&state->drivers[i], state->frames);
    }
    spi_drivers_finish(&state->shared);
    return true;
}

bool spi_trial_run(const spi_trial *trial, spi_outcome *outcome, spi_error *error) {
    size_t characters = trial->workload.characters;
    size_t count =
        trial->workload.connections < characters ? trial->workload.connections : characters;
    *outcome = (spi_outcome){.workload = trial->workload};
    outcome->workload.connections = count;
    trial_state state = {
        .trial = trial,
        .shared = {.pairs =
                       spi_allocate_zeroed(NULL, characters / 2, sizeof(spi_determinism_check)),
                   .outcome = outcome},
        .drivers = spi_allocate_zeroed(NULL, count, sizeof(spi_driver)),
        .descriptors = spi_allocate_zeroed(NULL, count, sizeof(struct pollfd)),
        .watched = spi_allocate_zeroed(NULL, count, sizeof(size_t)),
        .driver_count = count,
    };
    bool ran = run_state(&state, error);
    for (size_t i = 0; state.drivers && i < count; i++) {
        spi_driver_close(&state.drivers[i]);
    }
    spi_clip_loop_free(&state.shared.loop);
    spi_release(NULL, state.shared.pairs);
    spi_release(NULL, state.drivers);
    spi_release(NULL, state.descriptors);
    spi_release(NULL, state.watched);
    return ran;
}
