#include "client/godot/extension/steps.h"

#include <string.h>

#include "base/memory.h"

#define SOFTEST_LANDING 0.02f /* body heights a second */
/* Seconds after a landing was made up, in which one that is seen is the same. */
#define LATEST_ANSWER 0.15
/* The share of a stride by which a landing may come before its clip's. */
#define EARLIEST_LANDING 0.35

bool spi_gd_steps_open(spi_gd_steps *steps, const sp_profile *profile) {
    steps->feet = spi_allocate_zeroed(NULL, profile->foot_count, sizeof *steps->feet);
    bool whole = steps->feet != NULL;
    while (whole && steps->count < profile->foot_count) {
        spi_gd_foot_steps *foot = &steps->feet[steps->count];
        *foot = (spi_gd_foot_steps){spi_copy_text(NULL, profile->feet[steps->count++].name),
                                    .down = true, .landed_at = -INFINITY};
        whole = foot->name != NULL;
    }
    return whole;
}

void spi_gd_steps_see(spi_gd_steps *steps, const sp_footfall *footfall) {
    spi_gd_foot_steps *foot = steps->feet;
    while (foot < steps->feet + steps->count - 1 && strcmp(foot->name, footfall->foot) != 0) {
        foot++;
    }
    bool repeats = foot->made_up && steps->signals->time - foot->landed_at < LATEST_ANSWER;
    bool silent = footfall->down && footfall->strength < SOFTEST_LANDING;
    if (steps->corrected || repeats || (!footfall->down && !foot->down)) {
        return;
    }
    foot->down = footfall->down;
    if (footfall->down) {
        foot->landed_at = steps->signals->time;
        foot->made_up = false;
        foot->owed = NULL;
    }
    if (!silent) {
        spi_gd_tell_footfall(steps->signals, footfall);
    }
}

static void tell_mark(const spi_gd_steps *steps, const spi_gd_mark *mark) {
    spi_gd_vector at =
        spi_gd_place(steps->component, spi_gd_leg_toe(&steps->legs[mark->foot], steps->pose));
    spi_gd_foot_steps *foot = &steps->feet[mark->foot];
    foot->down = mark->kind != SP_FOOTFALL_LIFT;
    spi_gd_tell_footfall(steps->signals, &(sp_footfall){foot->name, .position = {at.x, at.y, at.z},
                                                        .down = foot->down, .kind = mark->kind,
                                                        .strength = mark->strength});
}

static void pass(spi_gd_steps *steps, const spi_gd_play *play, const spi_gd_mark *mark) {
    spi_gd_foot_steps *foot = &steps->feet[mark->foot];
    double now = steps->signals->time;
    if (steps->corrected) {
        tell_mark(steps, mark);
    } else if (mark->kind != SP_FOOTFALL_LIFT) {
        bool seen = (now - foot->landed_at) * play->rate < EARLIEST_LANDING * play->shown->stride;
        foot->owed = seen || foot->down ? NULL : mark;
    } else if (foot->owed) {
        tell_mark(steps, foot->owed);
        tell_mark(steps, mark);
        *foot = (spi_gd_foot_steps){foot->name, .made_up = true, .landed_at = now};
    }
}

void spi_gd_steps_follow(spi_gd_steps *steps, const spi_gd_play *play) {
    const spi_gd_clip *clip = play ? play->shown : NULL;
    steps->corrected = clip && clip->corrected;
    if (!steps->corrected && !(clip && clip->stride > 0)) {
        for (size_t i = 0; i < steps->count; i++) {
            steps->feet[i].owed = NULL;
        }
        return;
    }
    int laps = play->loops && play->to > play->end ? 2 : 1;
    for (int lap = 0; lap < laps; lap++) {
        for (size_t i = 0; i < clip->mark_count; i++) {
            double time = clip->marks[i].time + lap * play->end;
            if (time >= play->from && time < play->to && clip->marks[i].foot < steps->count) {
                pass(steps, play, &clip->marks[i]);
            }
        }
    }
}

void spi_gd_steps_free(spi_gd_steps *steps) {
    for (size_t i = 0; i < steps->count; i++) {
        spi_release(NULL, steps->feet[i].name);
    }
    spi_release(NULL, steps->feet);
}
