#include "client/cli/load/clip_loop.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum {
    MAX_FRAMES = 1 << 18 /* over an hour at 60 Hz */
};

typedef struct spi_clip_loop_frame {
    sp_component component;
    sp_locomotion locomotion;
    bool ends_action;
    spi_run_action starts; /* its context is NULL if none does */
} loop_frame;

static double time_of(const spi_clip_loop *loop, const spi_performance *performance, size_t frame) {
    return performance->first_time + (double)frame / loop->hertz;
}

static float *rotations_in(const spi_clip_loop *loop, size_t frame) {
    return loop->rotations ? loop->rotations + 4 * frame * loop->bone_count : NULL;
}

static void sample_frames(spi_clip_loop *loop, const spi_clip_setup *setup) {
    const spi_performance *performance = &setup->performance;
    float walk_speed = setup->profile->locomotion.walk_speed;
    for (size_t i = 0; i < loop->frame_count; i++) {
        double time = time_of(loop, performance, i);
        spi_performance_pose(performance, time, setup->bones, loop->bone_count,
                             loop->positions + 3 * i * loop->bone_count, rotations_in(loop, i));
        spi_travel travel = spi_performance_travel(performance, time);
        loop_frame *frame = &loop->frames[i];
        frame->component = (sp_component){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
        memcpy(frame->component.position, travel.position, sizeof travel.position);
        frame->locomotion = *SP_WITH(sp_locomotion, .speed = travel.speed,
                                     .gait = travel.speed > walk_speed ? 2 : 1);
    }
}

static loop_frame *frame_at(spi_clip_loop *loop, const spi_performance *performance, double time) {
    double frame = ceil((time - performance->first_time) * loop->hertz);
    return &loop->frames[(size_t)fmin(frame, (double)loop->frame_count - 1)];
}

static void place_actions(spi_clip_loop *loop, const spi_clip_setup *setup) {
    if (setup->action_count == 0) {
        loop->frames[0].starts =
            (spi_run_action){.context = setup->performance.clip->name,
                             .position = (float)spi_performance_start(&setup->performance)};
        loop->frames[loop->frame_count - 1].ends_action = true;
    }
    for (size_t i = 0; i < setup->action_count; i++) {
        const spi_run_action *action = &setup->actions[i];
        frame_at(loop, &setup->performance, action->start)->starts = *action;
        frame_at(loop, &setup->performance, action->end)->ends_action = true;
    }
}

bool spi_clip_loop_sample(spi_clip_loop *loop, const spi_clip_setup *setup, double hertz,
                          spi_error *error) {
    const spi_performance *performance = &setup->performance;
    *loop = (spi_clip_loop){.bone_count = setup->profile->bone_count, .hertz = hertz};
    double duration = performance->last_time - performance->first_time;
    if (duration * hertz >= MAX_FRAMES) {
        return spi_fail(error, "the motion has over %d frames at %g Hz; give a shorter one",
                        MAX_FRAMES, hertz);
    }
    loop->frame_count = (size_t)(duration * hertz) + 1;
    loop->frames = spi_allocate_zeroed(NULL, loop->frame_count, sizeof *loop->frames);
    /* A profile may require no bone. */
    size_t room = loop->frame_count * loop->bone_count + 1;
    bool rotated = spi_profile_spec_has_offsets(&setup->profile->spec);
    loop->positions = spi_allocate_zeroed(NULL, room, sizeof(float[3]));
    loop->rotations = rotated ? spi_allocate_zeroed(NULL, room, sizeof(float[4])) : NULL;
    if (!loop->frames || !loop->positions || (rotated && !loop->rotations)) {
        return spi_fail(error, "there is no memory for the clip's frames");
    }
    sample_frames(loop, setup);
    place_actions(loop, setup);
    return true;
}

void spi_clip_loop_free(spi_clip_loop *loop) {
    spi_release(NULL, loop->frames);
    spi_release(NULL, loop->positions);
    spi_release(NULL, loop->rotations);
    *loop = (spi_clip_loop){0};
}

/* Multiples of the golden ratio cover a circle evenly, however many there are. */
size_t spi_clip_loop_place(const spi_clip_loop *loop, size_t pair) {
    uint32_t turn = (uint32_t)(pair * 0x9e3779b9);
    return (size_t)((uint64_t)turn * loop->frame_count >> 32);
}

static sp_status report_boundaries(const loop_frame *frame, sp_client *client, uint64_t character) {
    sp_status status = frame->ends_action ? sp_end_action(client, character) : SP_OK;
    const spi_run_action *action = &frame->starts;
    if (status != SP_OK || !action->context) {
        return status;
    }
    return sp_start_action(
        client, character,
        SP_WITH(sp_action, .context = action->context, .regions = &action->region,
                .region_count = action->region != NULL, .position = action->position));
}

sp_status spi_clip_loop_step(const spi_clip_loop *loop, sp_client *client, uint64_t character,
                             size_t place, uint64_t frame) {
    size_t index = (place + frame) % loop->frame_count;
    const loop_frame *now = &loop->frames[index];
    sp_status status = index == 0 ? sp_report_teleport(client, character) : SP_OK;
    if (status == SP_OK) {
        status = report_boundaries(now, client, character);
    }
    if (status == SP_OK) {
        status =
            sp_submit_snapshot(client, character,
                               SP_WITH(sp_snapshot, .time = (double)frame / loop->hertz,
                                       .bone_count = loop->bone_count,
                                       .positions = loop->positions + 3 * index * loop->bone_count,
                                       .rotations = rotations_in(loop, index),
                                       .component = &now->component, .applied_rate = 1));
    }
    return status == SP_OK ? sp_request_play_rate(client, character, &now->locomotion) : status;
}
