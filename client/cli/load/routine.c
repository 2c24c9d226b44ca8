#include "client/cli/load/routine.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum {
    MAX_FRAMES = 1 << 18 /* over an hour at 60 Hz */
};

typedef struct spi_routine_frame {
    sp_component component;
    sp_locomotion locomotion;
    bool ends_action;
    const spi_run_action *starts; /* or NULL */
} routine_frame;

static double time_of(const spi_routine *routine, const spi_performance *performance,
                      size_t frame) {
    return performance->first_time + (double)frame / routine->hertz;
}

static bool any_has_offset(const spi_point *points, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found = found || points[i].has_offset;
    }
    return found;
}

static bool needs_rotations(const spi_profile *profile) {
    bool needed = profile->foot_count > 0 &&
                  any_has_offset(profile->feet[0].points, profile->foot_point_count);
    for (size_t i = 0; i < profile->region_count; i++) {
        needed =
            needed || any_has_offset(profile->regions[i].points, profile->regions[i].point_count);
    }
    return needed;
}

static float *rotations_in(const spi_routine *routine, size_t frame) {
    return routine->rotations ? routine->rotations + 4 * frame * routine->bone_count : NULL;
}

static void sample_frames(spi_routine *routine, const spi_clip_setup *setup) {
    const spi_performance *performance = &setup->performance;
    float walk_speed = setup->profile->locomotion.walk_speed;
    for (size_t i = 0; i < routine->frame_count; i++) {
        double time = time_of(routine, performance, i);
        spi_performance_pose(performance, time, setup->bones, routine->bone_count,
                             routine->positions + 3 * i * routine->bone_count,
                             rotations_in(routine, i));
        spi_travel travel = spi_performance_travel(performance, time);
        routine_frame *frame = &routine->frames[i];
        frame->component = (sp_component){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
        memcpy(frame->component.position, travel.position, sizeof travel.position);
        frame->locomotion = *SP_WITH(sp_locomotion, .speed = travel.speed,
                                     .gait = travel.speed > walk_speed ? 2 : 1);
    }
}

static routine_frame *frame_at(spi_routine *routine, const spi_performance *performance,
                               double time) {
    double frame = ceil((time - performance->first_time) * routine->hertz);
    return &routine->frames[(size_t)fmin(frame, (double)routine->frame_count - 1)];
}

static void place_actions(spi_routine *routine, const spi_clip_setup *setup) {
    static const spi_run_action whole = {.context = "motion"};
    if (setup->action_count == 0) {
        routine->frames[0].starts = &whole;
        routine->frames[routine->frame_count - 1].ends_action = true;
    }
    for (size_t i = 0; i < setup->action_count; i++) {
        const spi_run_action *action = &setup->actions[i];
        frame_at(routine, &setup->performance, action->start)->starts = action;
        frame_at(routine, &setup->performance, action->end)->ends_action = true;
    }
}

bool spi_routine_sample(spi_routine *routine, const spi_clip_setup *setup, double hertz,
                        spi_error *error) {
    const spi_performance *performance = &setup->performance;
    *routine = (spi_routine){.bone_count = setup->profile->bone_count, .hertz = hertz};
    double duration = performance->last_time - performance->first_time;
    if (duration * hertz >= MAX_FRAMES) {
        return spi_fail(error, "the motion has over %d frames at %g Hz; give a shorter one",
                        MAX_FRAMES, hertz);
    }
    routine->frame_count = (size_t)(duration * hertz) + 1;
    routine->frames = spi_allocate_zeroed(NULL, routine->frame_count, sizeof *routine->frames);
    /* A profile may require no bone. */
    size_t room = routine->frame_count * routine->bone_count + 1;
    bool rotated = needs_rotations(setup->profile);
    routine->positions = spi_allocate_zeroed(NULL, room, sizeof(float[3]));
    routine->rotations = rotated ? spi_allocate_zeroed(NULL, room, sizeof(float[4])) : NULL;
    if (!routine->frames || !routine->positions || (rotated && !routine->rotations)) {
        return spi_fail(error, "out of memory");
    }
    sample_frames(routine, setup);
    place_actions(routine, setup);
    return true;
}

void spi_routine_free(spi_routine *routine) {
    spi_release(NULL, routine->frames);
    spi_release(NULL, routine->positions);
    spi_release(NULL, routine->rotations);
    *routine = (spi_routine){0};
}

/* Multiples of the golden ratio cover a circle evenly, however many there are. */
size_t spi_routine_place(const spi_routine *routine, size_t pair) {
    uint32_t turn = (uint32_t)(pair * 0x9e3779b9);
    return (size_t)((uint64_t)turn * routine->frame_count >> 32);
}

static sp_status report_boundaries(const routine_frame *frame, sp_client *client,
                                   uint64_t character) {
    sp_status status = frame->ends_action ? sp_end_action(client, character) : SP_OK;
    const spi_run_action *action = frame->starts;
    if (status != SP_OK || !action) {
        return status;
    }
    return sp_start_action(client, character,
                           SP_WITH(sp_action, .context = action->context,
                                   .regions = &action->region,
                                   .region_count = action->region != NULL));
}

sp_status spi_routine_step(const spi_routine *routine, sp_client *client, uint64_t character,
                           size_t place, uint64_t frame) {
    size_t index = (place + frame) % routine->frame_count;
    const routine_frame *now = &routine->frames[index];
    sp_status status = index == 0 ? sp_report_teleport(client, character) : SP_OK;
    if (status == SP_OK) {
        status = report_boundaries(now, client, character);
    }
    if (status == SP_OK) {
        status = sp_submit_snapshot(
            client, character,
            SP_WITH(sp_snapshot, .time = (double)frame / routine->hertz,
                    .bone_count = routine->bone_count,
                    .positions = routine->positions + 3 * index * routine->bone_count,
                    .rotations = rotations_in(routine, index), .component = &now->component,
                    .applied_rate = 1));
    }
    return status == SP_OK ? sp_request_play_rate(client, character, &now->locomotion) : status;
}
