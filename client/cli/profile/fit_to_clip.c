#include "client/cli/profile/fit_to_clip.h"

#include "base/text.h"
#include "client/calibration/legs.h"
#include "core/model/humanoid.h"
#include "core/model/number.h"

static const float CENTIMETRE = 0.01f;

static void multiply(float *number, double factor) {
    *number = spi_narrow(*number * factor);
}

static void convert_curve(Sixphase__V1__Curve *curve, double factor) {
    for (size_t i = 0; curve && i < curve->n_keys; i++) {
        multiply(&curve->keys[i]->time, factor);
        multiply(&curve->keys[i]->arrive_tangent, 1 / factor);
        multiply(&curve->keys[i]->leave_tangent, 1 / factor);
    }
}

static void convert_locomotion(Sixphase__V1__LocomotionSettings *settings, double factor) {
    multiply(&settings->walk_speed, factor);
    multiply(&settings->run_speed, factor);
    multiply(&settings->sprint_speed, factor);
    multiply(&settings->crouch_speed, factor);
    convert_curve(settings->walk_stride, factor);
    convert_curve(settings->run_stride, factor);
    convert_curve(settings->crouch_stride, factor);
}

/* NULL if the arena fails. */
static Sixphase__V1__Foot *foot_message(const sp_foot *foot, spi_arena *arena) {
    Sixphase__V1__Foot *message = spi_arena_allocate(arena, 1, sizeof *message);
    Sixphase__V1__ControlPoint *points =
        spi_arena_allocate(arena, foot->point_count, sizeof *points);
    Sixphase__V1__ControlPoint **list =
        spi_arena_allocate(arena, foot->point_count, sizeof(void *));
    if (!message || !points || !list) {
        return NULL;
    }
    sixphase__v1__foot__init(message);
    message->name = spi_arena_copy_text(arena, foot->name);
    message->hip = spi_arena_copy_text(arena, spi_text_or_empty(foot->hip));
    message->knee = spi_arena_copy_text(arena, spi_text_or_empty(foot->knee));
    message->points = list;
    message->n_points = foot->point_count;
    for (size_t i = 0; i < foot->point_count; i++) {
        list[i] = &points[i];
        sixphase__v1__control_point__init(list[i]);
        list[i]->bone = spi_arena_copy_text(arena, foot->points[i].bone);
    }
    return message;
}

/* Names alone may tell of a leg that the motion belies, as where the feet do not hang from the
 * shins. Then the feet are spelled out, without it. */
static void drop_false_legs(Sixphase__V1__Profile *message, spi_clip clip, spi_arena *arena) {
    sp_profile found = {.skeleton = (const char *const *)clip.skeleton.names,
                        .skeleton_count = clip.skeleton.bone_count};
    spi_humanoid humanoid;
    if (!spi_humanoid_complete(&found, &humanoid, NULL)) {
        return;
    }
    bool dropped = false;
    for (sp_foot *foot = humanoid.feet; foot < humanoid.feet + found.foot_count; foot++) {
        if (foot->hip && !spi_foot_has_rigid_leg(&(spi_clip_set){&clip, 1}, foot)) {
            foot->hip = foot->knee = NULL;
            dropped = true;
        }
    }
    if (dropped) {
        message->n_feet = found.foot_count;
        message->feet = spi_arena_allocate(arena, found.foot_count, sizeof(void *));
        for (size_t i = 0; message->feet && i < found.foot_count; i++) {
            message->feet[i] = foot_message(&humanoid.feet[i], arena);
        }
    }
}

bool spi_profile_fit(Sixphase__V1__Profile *message, const spi_performance *performance,
                     spi_arena *arena) {
    if (message->up_axis == SIXPHASE__V1__AXIS__AXIS_UNSPECIFIED) {
        message->up_axis = (Sixphase__V1__Axis)(SIXPHASE__V1__AXIS__AXIS_X + performance->up);
    }
    if (message->height == 0) {
        message->height = performance->height;
    }
    if (message->meters_per_unit == 0) {
        message->meters_per_unit = performance->meters_per_unit;
        if (message->locomotion) {
            convert_locomotion(message->locomotion, CENTIMETRE / message->meters_per_unit);
        }
    }
    if (message->n_skeleton == 0 && message->n_regions == 0 && message->n_feet == 0) {
        const spi_skeleton *skeleton = &performance->clip->skeleton;
        message->n_skeleton = skeleton->bone_count;
        message->skeleton = spi_arena_allocate(arena, skeleton->bone_count, sizeof(char *));
        for (size_t i = 0; message->skeleton && i < skeleton->bone_count; i++) {
            message->skeleton[i] = spi_arena_copy_text(arena, skeleton->names[i]);
        }
        drop_false_legs(message, *performance->clip, arena);
    }
    return arena->failure == SPI_ARENA_NO_FAILURE;
}
