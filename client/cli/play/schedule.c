#include "client/cli/play/schedule.h"

#include <assert.h>
#include <math.h>

#include "core/model/limits.h"
#include <string.h>

enum {
    MAX_TICKS = 1 << 22 /* bounds a run's memory; 19 hours at 60 Hz */
};

static double time_of(const spi_schedule *schedule, size_t tick) {
    return schedule->first_time + (double)tick / schedule->hertz;
}

static void place_montages(spi_schedule *schedule, const spi_clip_setup *setup, size_t plays) {
    float position = (float)spi_performance_start(&setup->performance);
    double lap = (double)schedule->ticks_per_play / schedule->hertz;
    /* A lap runs from the action's time 0, so a clip that begins later cannot be one. */
    bool loops = plays > 1 && setup->performance.loops && position == 0 && lap >= SPI_SHORTEST_LAP;
    size_t ticks = loops ? schedule->tick_count : schedule->ticks_per_play;
    schedule->action_count = loops ? 1 : plays;
    for (size_t i = 0; i < schedule->action_count; i++) {
        schedule->actions[i] = (spi_run_action){.context = setup->performance.clip->name,
                                                .start = time_of(schedule, i * ticks),
                                                .end = time_of(schedule, (i + 1) * ticks),
                                                .montage = i + 1,
                                                .position = position,
                                                .loop_length = loops ? (float)lap : 0};
    }
}

bool spi_schedule_make(spi_schedule *schedule, const spi_clip_setup *setup, double hertz,
                       size_t repeats, spi_error *error) {
    assert(repeats <= SPI_MAX_PLAYS);
    const spi_performance *performance = &setup->performance;
    size_t plays = repeats > 0 ? repeats : 1;
    double duration = performance->last_time - performance->first_time;
    double ticks = floor(duration * hertz + 1e-6) + 1;
    if (ticks * (double)plays > MAX_TICKS) {
        return spi_fail(error, "it would play for %g s, which is over %d ticks at %g Hz",
                        duration * (double)plays, MAX_TICKS, hertz);
    }
    *schedule = (spi_schedule){performance->first_time, hertz, .ticks_per_play = (size_t)ticks,
                               .tick_count = (size_t)ticks * plays};
    if (repeats > 0 || spi_profile_find_action(setup->profile, performance->clip->name)) {
        place_montages(schedule, setup, plays);
    } else {
        memcpy(schedule->actions, setup->actions, sizeof setup->actions);
        schedule->action_count = setup->action_count;
        schedule->rehearsed = setup->action_count > 0;
    }
    return true;
}

spi_moment spi_schedule_moment(const spi_schedule *schedule, size_t tick) {
    size_t in_play = tick % schedule->ticks_per_play;
    return (spi_moment){time_of(schedule, tick), time_of(schedule, in_play),
                        .rewound = tick > 0 && in_play == 0};
}
