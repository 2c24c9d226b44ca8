#include "proto/messages/read_profile.h"

/* Where the arena fails, each of these gives NULL and the rest go on. The arena remembers it. */

static const spi_point_spec *read_points(Sixphase__V1__ControlPoint *const *messages, size_t count,
                                         spi_arena *arena) {
    spi_point_spec *points = spi_arena_allocate(arena, count, sizeof *points);
    for (size_t i = 0; points && i < count; i++) {
        points[i] = (spi_point_spec){
            .bone = messages[i]->bone,
            .offset = messages[i]->offset,
            .offset_count = messages[i]->n_offset,
            .weight = messages[i]->weight,
        };
    }
    return points;
}

static const spi_region_spec *read_regions(Sixphase__V1__Region *const *messages, size_t count,
                                           spi_arena *arena) {
    spi_region_spec *regions = spi_arena_allocate(arena, count, sizeof *regions);
    for (size_t i = 0; regions && i < count; i++) {
        regions[i] = (spi_region_spec){
            .name = messages[i]->name,
            .points = read_points(messages[i]->points, messages[i]->n_points, arena),
            .point_count = messages[i]->n_points,
            .relative_to = messages[i]->relative_to,
            .sensitivity = messages[i]->sensitivity,
            .world_space = messages[i]->world_space,
        };
    }
    return regions;
}

static const spi_foot_spec *read_feet(Sixphase__V1__Foot *const *messages, size_t count,
                                      spi_arena *arena) {
    spi_foot_spec *feet = spi_arena_allocate(arena, count, sizeof *feet);
    for (size_t i = 0; feet && i < count; i++) {
        feet[i] = (spi_foot_spec){
            .name = messages[i]->name,
            .points = read_points(messages[i]->points, messages[i]->n_points, arena),
            .point_count = messages[i]->n_points,
        };
    }
    return feet;
}

static const spi_strike_spec *read_strikes(const Sixphase__V1__Action *action, spi_arena *arena) {
    spi_strike_spec *strikes = spi_arena_allocate(arena, action->n_strikes, sizeof *strikes);
    for (size_t i = 0; strikes && i < action->n_strikes; i++) {
        const Sixphase__V1__Strike *strike = action->strikes[i];
        strikes[i] = (spi_strike_spec){strike->region, strike->start, strike->peak, strike->end,
                                       strike->strength};
    }
    return strikes;
}

static const spi_action_spec *read_actions(Sixphase__V1__Action *const *messages, size_t count,
                                           spi_arena *arena) {
    spi_action_spec *actions = spi_arena_allocate(arena, count, sizeof *actions);
    for (size_t i = 0; actions && i < count; i++) {
        actions[i] = (spi_action_spec){messages[i]->context, read_strikes(messages[i], arena),
                                       messages[i]->n_strikes};
    }
    return actions;
}

static void read_motion(const Sixphase__V1__MotionSettings *message, spi_arena *arena,
                        spi_profile_spec *spec) {
    spec->motion = (spi_motion_settings){
        .disable_signals = message->disable_signals,
        .disable_region_signals = message->disable_region_signals,
        .only_during_action = message->only_during_action,
        .ignore_state_transitions = message->ignore_state_transitions,
    };
    sp_stage *stages = spi_arena_allocate(arena, message->n_stages, sizeof *stages);
    for (size_t i = 0; stages && i < message->n_stages; i++) {
        stages[i] = (sp_stage)message->stages[i];
    }
    spec->stages = stages;
    spec->stage_count = message->n_stages;
}

static sp_curve read_curve(const Sixphase__V1__Curve *message, spi_arena *arena) {
    if (!message) {
        return (sp_curve){0};
    }
    sp_curve_key *keys = spi_arena_allocate(arena, message->n_keys, sizeof *keys);
    for (size_t i = 0; keys && i < message->n_keys; i++) {
        const Sixphase__V1__CurveKey *key = message->keys[i];
        keys[i] = (sp_curve_key){
            .time = key->time,
            .value = key->value,
            .interpolation = (sp_interpolation)key->interpolation,
            .arrive_tangent = key->arrive_tangent,
            .leave_tangent = key->leave_tangent,
        };
    }
    return (sp_curve){.keys = keys, .key_count = message->n_keys};
}

static spi_locomotion_settings read_locomotion(const Sixphase__V1__LocomotionSettings *message,
                                               spi_arena *arena) {
    return (spi_locomotion_settings){
        .mode = (sp_rate_mode)message->mode,
        .walk_speed = message->walk_speed,
        .run_speed = message->run_speed,
        .sprint_speed = message->sprint_speed,
        .crouch_speed = message->crouch_speed,
        .walk_stride = read_curve(message->walk_stride, arena),
        .run_stride = read_curve(message->run_stride, arena),
        .crouch_stride = read_curve(message->crouch_stride, arena),
        .max_rate = message->max_rate,
        .max_crouch_rate = message->max_crouch_rate,
        .min_rate = message->min_rate,
    };
}

bool spi_read_profile(const Sixphase__V1__Profile *message, spi_arena *arena,
                      spi_profile_spec *spec) {
    *spec = (spi_profile_spec){
        .name = message->name,
        .up_axis = (sp_axis)message->up_axis,
        .meters_per_unit = message->meters_per_unit,
        .height = message->height,
        .skeleton = (const char *const *)message->skeleton,
        .skeleton_count = message->n_skeleton,
        .regions = read_regions(message->regions, message->n_regions, arena),
        .region_count = message->n_regions,
        .feet = read_feet(message->feet, message->n_feet, arena),
        .foot_count = message->n_feet,
        .actions = read_actions(message->actions, message->n_actions, arena),
        .action_count = message->n_actions,
    };
    if (message->motion) {
        read_motion(message->motion, arena, spec);
    }
    if (message->locomotion) {
        spec->locomotion = read_locomotion(message->locomotion, arena);
    }
    return arena->failure == SPI_ARENA_NO_FAILURE;
}
