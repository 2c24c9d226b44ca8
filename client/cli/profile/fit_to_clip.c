#include "client/cli/profile/fit_to_clip.h"

#include <string.h>

#include "base/nearest.h"
#include "base/text.h"
#include "client/cli/calibrate/legs.h"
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
        if (foot->hip && !spi_foot_has_rigid_leg(&(spi_clip_file){&clip, 1}, foot)) {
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

static bool has_bone(const spi_skeleton *skeleton, const char *name) {
    for (size_t i = 0; i < skeleton->bone_count; i++) {
        if (spi_text_equal_caseless(skeleton->names[i], name)) {
            return true;
        }
    }
    return false;
}

/* Exporters add and drop prefixes such as "mixamorig:". */
static const char *without_namespace(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static const char *nearest_bone(const spi_skeleton *skeleton, const char *name) {
    spi_nearest nearest = {.typed = without_namespace(name)};
    const char *bone = NULL;
    for (size_t i = 0; i < skeleton->bone_count; i++) {
        const char *word = without_namespace(skeleton->names[i]);
        spi_nearest_offer(&nearest, word);
        bone = nearest.word == word ? skeleton->names[i] : bone;
    }
    return bone;
}

static bool uses_bone(const spi_point *points, uint32_t count, uint32_t bone) {
    for (uint32_t i = 0; i < count; i++) {
        if (points[i].bone == bone) {
            return true;
        }
    }
    return false;
}

static void locate_bone(const spi_profile *profile, uint32_t bone, spi_error *error) {
    for (uint32_t i = 0; i < profile->region_count; i++) {
        const spi_region *region = &profile->regions[i];
        if (region->relative_to == bone || uses_bone(region->points, region->point_count, bone)) {
            spi_error_locate(error, "region \"%s\"", region->name);
            return;
        }
    }
    const spi_foot *foot = profile->feet;
    while (foot->hip != bone && foot->knee != bone &&
           !uses_bone(foot->points, foot->point_count, bone)) {
        foot++;
    }
    spi_error_locate(error, "foot \"%s\"", foot->name);
}

bool spi_profile_check_bones(const spi_profile *profile, const spi_skeleton *skeleton,
                             spi_error *error) {
    uint32_t first = 0;
    uint32_t missing = 0;
    for (uint32_t i = profile->bone_count; i-- > 0;) {
        if (!has_bone(skeleton, profile->bones[i])) {
            first = i;
            missing++;
        }
    }
    if (missing == 0) {
        return true;
    }
    spi_error lack;
    spi_fail(&lack, "the clip has no bone \"%s\"", profile->bones[first]);
    if (missing > 1) {
        spi_fail(&lack, "%s (nor %u more of those required)", lack.message, missing - 1);
    }
    const char *nearest = nearest_bone(skeleton, profile->bones[first]);
    if (nearest) {
        spi_fail(error, "%s; did you mean \"%s\"?", lack.message, nearest);
    } else {
        spi_fail(error, "%s, and none like it; is the profile for another skeleton?", lack.message);
    }
    locate_bone(profile, first, error);
    return false;
}
