#include "client/cli/load/routine.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "core/model/rate.h"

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

static void sample_bone(spi_routine *routine, const spi_performance *performance, size_t slot,
                        const char *name) {
    const spi_skeleton *skeleton = &performance->clip->skeleton;
    int bone = 0;
    while (!spi_text_equal_caseless(skeleton->names[bone], name)) {
        bone++;
        assert((size_t)bone < skeleton->bone_count);
    }
    for (size_t i = 0; i < routine->frame_count; i++) {
        spi_performance_pose(performance, time_of(routine, performance, i), &bone, 1,
                             routine->positions + 3 * (i * routine->bone_count + slot), NULL);
    }
}

static void sample_travel(spi_routine *routine, const spi_performance *performance) {
    spi_als_keys keys;
    float walk_speed = spi_als_preset(performance->meters_per_unit, &keys).walk_speed;
    for (size_t i = 0; i < routine->frame_count; i++) {
        spi_travel travel = spi_performance_travel(performance, time_of(routine, performance, i));
        routine_frame *frame = &routine->frames[i];
        frame->component = (sp_component){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
        memcpy(frame->component.position, travel.position, sizeof travel.position);
        frame->locomotion = *SP_WITH(sp_locomotion, .speed = travel.speed,
                                     .gait = travel.speed > walk_speed ? 2 : 1);
    }
}

static routine_frame *frame_at(spi_routine *routine, const spi_motion *motion, double time) {
    double frame = ceil((time - motion->performance->first_time) * routine->hertz);
    return &routine->frames[(size_t)fmin(frame, (double)routine->frame_count - 1)];
}

bool spi_routine_sample(spi_routine *routine, const spi_motion *motion, double hertz,
                        const char *const *bones, size_t bone_count, spi_error *error) {
    const spi_performance *performance = motion->performance;
    *routine = (spi_routine){.bone_count = bone_count, .hertz = hertz};
    double duration = performance->last_time - performance->first_time;
    if (duration * hertz >= MAX_FRAMES) {
        return spi_fail(error, "the motion has over %d frames at %g Hz; give a shorter one",
                        MAX_FRAMES, hertz);
    }
    routine->frame_count = (size_t)(duration * hertz) + 1;
    routine->frames = spi_allocate_zeroed(NULL, routine->frame_count, sizeof *routine->frames);
    routine->positions =
        spi_allocate_zeroed(NULL, routine->frame_count * bone_count, sizeof(float[3]));
    if (!routine->frames || !routine->positions) {
        return spi_fail(error, "out of memory");
    }
    for (size_t i = 0; i < bone_count; i++) {
        sample_bone(routine, performance, i, bones[i]);
    }
    sample_travel(routine, performance);
    for (size_t i = 0; i < motion->action_count; i++) {
        const spi_run_action *action = &motion->actions[i];
        frame_at(routine, motion, action->start)->starts = action;
        frame_at(routine, motion, action->end)->ends_action = true;
    }
    return true;
}

void spi_routine_free(spi_routine *routine) {
    spi_release(NULL, routine->frames);
    spi_release(NULL, routine->positions);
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
                    .bone_count = (uint32_t)routine->bone_count,
                    .positions = routine->positions + 3 * index * routine->bone_count,
                    .component = &now->component));
    }
    return status == SP_OK ? sp_request_play_rate(client, character, &now->locomotion) : status;
}
