/* A checked profile as a field of a Tick. */
#include <string.h>

#include "client/sdk/encode.h"
#include "client/sdk/encode_fields.h"
#include "client/sdk/profile/input.h"
#include "sixphase/v1/analyzer.pb.h"

/* The points of one region or foot. */
typedef struct point_list {
    const spi_profile *profile;
    const spi_point *points;
    size_t count;
} point_list;

typedef struct strike_list {
    const spi_profile *profile;
    const spi_action *action;
} strike_list;

static bool write_points(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const point_list *list = *source;
    for (size_t i = 0; i < list->count; i++) {
        const spi_point *point = &list->points[i];
        sixphase_v1_ControlPoint message = {
            .bone = spi_text_field(list->profile->bones[point->bone]),
            .offset_count = point->has_offset ? 3 : 0,
            .weight = point->weight,
        };
        memcpy(message.offset, point->offset, sizeof message.offset);
        if (!spi_write_message(stream, field->tag, sixphase_v1_ControlPoint_fields, &message)) {
            return false;
        }
    }
    return true;
}

static bool write_regions(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const spi_profile *profile = *source;
    for (size_t i = 0; i < profile->region_count; i++) {
        const spi_region *region = &profile->regions[i];
        point_list points = {profile, region->points, region->point_count};
        bool relative = region->relative_to != SPI_NO_BONE;
        sixphase_v1_Region message = {
            .name = spi_text_field(region->name),
            .points = spi_written_field(write_points, &points),
            .relative_to = spi_text_field(relative ? profile->bones[region->relative_to] : NULL),
            .sensitivity = region->sensitivity,
            .world_space = region->world_space,
        };
        if (!spi_write_message(stream, field->tag, sixphase_v1_Region_fields, &message)) {
            return false;
        }
    }
    return true;
}

static bool write_feet(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const spi_profile *profile = *source;
    for (size_t i = 0; i < profile->foot_count; i++) {
        const spi_foot *foot = &profile->feet[i];
        point_list points = {profile, foot->points, foot->point_count};
        sixphase_v1_Foot message = {
            .name = spi_text_field(foot->name),
            .points = spi_written_field(write_points, &points),
        };
        if (!spi_write_message(stream, field->tag, sixphase_v1_Foot_fields, &message)) {
            return false;
        }
    }
    return true;
}

static bool write_strikes(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const strike_list *list = *source;
    for (size_t i = 0; i < list->action->strike_count; i++) {
        const spi_strike *strike = &list->action->strikes[i];
        sixphase_v1_Strike message = {
            .region = spi_text_field(list->profile->regions[strike->region].name),
            .start = strike->start,
            .peak = strike->peak,
            .end = strike->end,
            .strength = strike->strength,
        };
        if (!spi_write_message(stream, field->tag, sixphase_v1_Strike_fields, &message)) {
            return false;
        }
    }
    return true;
}

static bool write_actions(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const spi_profile *profile = *source;
    for (size_t i = 0; i < profile->action_count; i++) {
        strike_list strikes = {profile, &profile->actions[i]};
        sixphase_v1_Action message = {
            .context = spi_text_field(profile->actions[i].context),
            .strikes = spi_written_field(write_strikes, &strikes),
        };
        if (!spi_write_message(stream, field->tag, sixphase_v1_Action_fields, &message)) {
            return false;
        }
    }
    return true;
}

static bool write_keys(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const sp_curve *curve = *source;
    for (size_t i = 0; i < curve->key_count; i++) {
        const sp_curve_key *key = &curve->keys[i];
        sixphase_v1_CurveKey message = {
            .time = key->time,
            .value = key->value,
            .interpolation = (sixphase_v1_Interpolation)key->interpolation,
            .arrive_tangent = key->arrive_tangent,
            .leave_tangent = key->leave_tangent,
        };
        if (!spi_write_message(stream, field->tag, sixphase_v1_CurveKey_fields, &message)) {
            return false;
        }
    }
    return true;
}

static sixphase_v1_LocomotionSettings locomotion_message(const spi_locomotion_settings *settings) {
    return (sixphase_v1_LocomotionSettings){
        .mode = (sixphase_v1_RateMode)settings->mode,
        .walk_speed = settings->walk_speed,
        .run_speed = settings->run_speed,
        .sprint_speed = settings->sprint_speed,
        .crouch_speed = settings->crouch_speed,
        .has_walk_stride = settings->walk_stride.key_count > 0,
        .walk_stride.keys = spi_written_field(write_keys, &settings->walk_stride),
        .has_run_stride = settings->run_stride.key_count > 0,
        .run_stride.keys = spi_written_field(write_keys, &settings->run_stride),
        .has_crouch_stride = settings->crouch_stride.key_count > 0,
        .crouch_stride.keys = spi_written_field(write_keys, &settings->crouch_stride),
        .max_rate = settings->max_rate,
        .max_crouch_rate = settings->max_crouch_rate,
        .min_rate = settings->min_rate,
    };
}

static sixphase_v1_MotionSettings motion_message(const spi_profile *profile) {
    sixphase_v1_MotionSettings message = {
        .disable_signals = profile->motion.disable_signals,
        .disable_region_signals = profile->motion.disable_region_signals,
        .only_during_action = profile->motion.only_during_action,
        .ignore_state_transitions = profile->motion.ignore_state_transitions,
    };
    for (unsigned stage = SP_STAGE_ONSET; stage <= SP_STAGE_SETTLE; stage++) {
        if (profile->stages & (1U << stage)) {
            message.stages[message.stages_count++] = (sixphase_v1_Stage)stage;
        }
    }
    return message;
}

static sixphase_v1_Profile profile_message(const spi_profile *profile) {
    return (sixphase_v1_Profile){
        .name = spi_text_field(profile->name),
        .up_axis = (sixphase_v1_Axis)profile->up_axis,
        .meters_per_unit = profile->meters_per_unit,
        .height = profile->height,
        .regions = spi_written_field(write_regions, profile),
        .feet = spi_written_field(write_feet, profile),
        .has_motion = true,
        .motion = motion_message(profile),
        .has_locomotion = true,
        .locomotion = locomotion_message(&profile->locomotion),
        .actions = spi_written_field(write_actions, profile),
    };
}

size_t spi_encoded_profile_size(const spi_profile *profile) {
    sixphase_v1_Profile message = profile_message(profile);
    size_t size = 0;
    return pb_get_encoded_size(&size, sixphase_v1_Profile_fields, &message) ? size : SIZE_MAX;
}

bool spi_encode_profile(spi_buffer *tick, const spi_profile *profile) {
    sixphase_v1_Profile message = profile_message(profile);
    pb_ostream_t stream = spi_appending_stream(tick);
    return spi_write_message(&stream, sixphase_v1_Tick_profiles_tag, sixphase_v1_Profile_fields,
                             &message);
}
