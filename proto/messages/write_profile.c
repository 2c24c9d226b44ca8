#include "proto/messages/write_profile.h"

#include <string.h>

#include "base/text.h"

/* Where the arena fails, each of these gives NULL and the rest go on. The arena remembers it. */

static void *keep(spi_arena *arena, const ProtobufCMessage *message) {
    void *copy = spi_arena_allocate(arena, 1, message->descriptor->sizeof_message);
    return copy ? memcpy(copy, message, message->descriptor->sizeof_message) : NULL;
}

static void *keep_unless_empty(spi_arena *arena, const ProtobufCMessage *message) {
    bool whole = arena->failure == SPI_ARENA_NO_FAILURE;
    return whole && protobuf_c_message_get_packed_size(message) > 0 ? keep(arena, message) : NULL;
}

static char *text(const char *given) {
    return (char *)spi_text_or_empty(given);
}

static void *write_points(const spi_point_spec *points, size_t count, spi_arena *arena) {
    void **messages = spi_arena_allocate(arena, count, sizeof *messages);
    for (size_t i = 0; messages && i < count; i++) {
        Sixphase__V1__ControlPoint message = SIXPHASE__V1__CONTROL_POINT__INIT;
        message.bone = text(points[i].bone);
        message.offset = (float *)points[i].offset;
        message.n_offset = points[i].offset_count;
        message.weight = points[i].weight;
        messages[i] = keep(arena, &message.base);
    }
    return messages;
}

static void *write_regions(const spi_region_spec *regions, size_t count, spi_arena *arena) {
    void **messages = spi_arena_allocate(arena, count, sizeof *messages);
    for (size_t i = 0; messages && i < count; i++) {
        Sixphase__V1__Region message = SIXPHASE__V1__REGION__INIT;
        message.name = text(regions[i].name);
        message.n_points = regions[i].point_count;
        message.points = write_points(regions[i].points, message.n_points, arena);
        message.relative_to = text(regions[i].relative_to);
        message.sensitivity = regions[i].sensitivity;
        message.world_space = regions[i].world_space;
        messages[i] = keep(arena, &message.base);
    }
    return messages;
}

static void *write_feet(const spi_foot_spec *feet, size_t count, spi_arena *arena) {
    void **messages = spi_arena_allocate(arena, count, sizeof *messages);
    for (size_t i = 0; messages && i < count; i++) {
        Sixphase__V1__Foot message = SIXPHASE__V1__FOOT__INIT;
        message.name = text(feet[i].name);
        message.n_points = feet[i].point_count;
        message.points = write_points(feet[i].points, message.n_points, arena);
        messages[i] = keep(arena, &message.base);
    }
    return messages;
}

static Sixphase__V1__MotionSettings *write_motion(const spi_profile_spec *spec, spi_arena *arena) {
    Sixphase__V1__MotionSettings message = SIXPHASE__V1__MOTION_SETTINGS__INIT;
    message.disable_signals = spec->motion.disable_signals;
    message.disable_region_signals = spec->motion.disable_region_signals;
    message.only_during_action = spec->motion.only_during_action;
    message.ignore_state_transitions = spec->motion.ignore_state_transitions;
    message.n_stages = spec->stage_count;
    message.stages = spi_arena_allocate(arena, message.n_stages, sizeof *message.stages);
    for (size_t i = 0; message.stages && i < message.n_stages; i++) {
        message.stages[i] = (Sixphase__V1__Stage)spec->stages[i];
    }
    return keep_unless_empty(arena, &message.base);
}

static Sixphase__V1__Curve *write_curve(const sp_curve *curve, spi_arena *arena) {
    void **keys = spi_arena_allocate(arena, curve->key_count, sizeof *keys);
    for (size_t i = 0; keys && i < curve->key_count; i++) {
        Sixphase__V1__CurveKey key = SIXPHASE__V1__CURVE_KEY__INIT;
        key.time = curve->keys[i].time;
        key.value = curve->keys[i].value;
        key.interpolation = (Sixphase__V1__Interpolation)curve->keys[i].interpolation;
        key.arrive_tangent = curve->keys[i].arrive_tangent;
        key.leave_tangent = curve->keys[i].leave_tangent;
        keys[i] = keep(arena, &key.base);
    }
    Sixphase__V1__Curve message = SIXPHASE__V1__CURVE__INIT;
    message.keys = (Sixphase__V1__CurveKey **)keys;
    message.n_keys = curve->key_count;
    return keep_unless_empty(arena, &message.base);
}

static Sixphase__V1__LocomotionSettings *write_locomotion(const spi_locomotion_settings *settings,
                                                          spi_arena *arena) {
    Sixphase__V1__LocomotionSettings message = SIXPHASE__V1__LOCOMOTION_SETTINGS__INIT;
    message.mode = (Sixphase__V1__RateMode)settings->mode;
    message.walk_speed = settings->walk_speed;
    message.run_speed = settings->run_speed;
    message.sprint_speed = settings->sprint_speed;
    message.crouch_speed = settings->crouch_speed;
    message.walk_stride = write_curve(&settings->walk_stride, arena);
    message.run_stride = write_curve(&settings->run_stride, arena);
    message.crouch_stride = write_curve(&settings->crouch_stride, arena);
    message.max_rate = settings->max_rate;
    message.max_crouch_rate = settings->max_crouch_rate;
    message.min_rate = settings->min_rate;
    return keep_unless_empty(arena, &message.base);
}

static void *write_strikes(const spi_strike_spec *strikes, size_t count, spi_arena *arena) {
    void **messages = spi_arena_allocate(arena, count, sizeof *messages);
    for (size_t i = 0; messages && i < count; i++) {
        Sixphase__V1__Strike message = SIXPHASE__V1__STRIKE__INIT;
        message.region = text(strikes[i].region);
        message.start = strikes[i].start;
        message.peak = strikes[i].peak;
        message.end = strikes[i].end;
        message.strength = strikes[i].strength;
        messages[i] = keep(arena, &message.base);
    }
    return messages;
}

static void *write_actions(const spi_action_spec *actions, size_t count, spi_arena *arena) {
    void **messages = spi_arena_allocate(arena, count, sizeof *messages);
    for (size_t i = 0; messages && i < count; i++) {
        Sixphase__V1__Action message = SIXPHASE__V1__ACTION__INIT;
        message.context = text(actions[i].context);
        message.n_strikes = actions[i].strike_count;
        message.strikes = write_strikes(actions[i].strikes, message.n_strikes, arena);
        messages[i] = keep(arena, &message.base);
    }
    return messages;
}

Sixphase__V1__Profile *spi_write_profile(const spi_profile_spec *spec, spi_arena *arena) {
    Sixphase__V1__Profile message = SIXPHASE__V1__PROFILE__INIT;
    message.name = text(spec->name);
    message.up_axis = (Sixphase__V1__Axis)spec->up_axis;
    message.meters_per_unit = spec->meters_per_unit;
    message.height = spec->height;
    message.skeleton = (char **)spec->skeleton;
    message.n_skeleton = spec->skeleton_count;
    message.regions = write_regions(spec->regions, spec->region_count, arena);
    message.n_regions = spec->region_count;
    message.feet = write_feet(spec->feet, spec->foot_count, arena);
    message.n_feet = spec->foot_count;
    message.motion = write_motion(spec, arena);
    message.locomotion = write_locomotion(&spec->locomotion, arena);
    message.actions = write_actions(spec->actions, spec->action_count, arena);
    message.n_actions = spec->action_count;
    return arena->failure == SPI_ARENA_NO_FAILURE ? keep(arena, &message.base) : NULL;
}
