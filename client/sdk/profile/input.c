#include "client/sdk/profile/input.h"

#include <string.h>

#include "base/text.h"
#include "client/sdk/encode.h"
#include "client/sdk/profile/decode_profile.h"
#include "client/sdk/sized.h"

enum {
    PROFILE_FLAGS = SP_PROFILE_DISABLE_SIGNALS | SP_PROFILE_DISABLE_REGION_SIGNALS |
                    SP_PROFILE_ONLY_DURING_ACTION | SP_PROFILE_IGNORE_STATE_TRANSITIONS |
                    SP_PROFILE_ALS_CURVES,
    ALL_STAGES = (2 << SP_STAGE_SETTLE) - (1 << SP_STAGE_ONSET),
};

static bool check_array(const void *items, size_t count, int limit, const char *what,
                        spi_error *error) {
    if (count > (size_t)limit) {
        return spi_fail(error, "it has %zu %s; the limit is %d", count, what, limit);
    }
    if (count > 0 && !items) {
        return spi_fail(error, "it counts %zu %s, but their array is NULL", count, what);
    }
    return true;
}

static bool read_points(const sp_point *points, size_t count, spi_point_spec *specs,
                        spi_error *error) {
    if (!check_array(points, count, SPI_MAX_POINTS, "points", error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        specs[i] = (spi_point_spec){
            .bone = points[i].bone,
            .offset = points[i].offset,
            .offset_count = SPI_COUNT(points[i].offset),
            .weight = points[i].weight,
        };
    }
    return true;
}

static bool read_regions(const sp_profile *profile, spi_profile_parts *into, spi_error *error) {
    if (!check_array(profile->regions, profile->region_count, SPI_MAX_REGIONS, "regions", error)) {
        return false;
    }
    for (size_t i = 0; i < profile->region_count; i++) {
        sp_region region;
        if (!spi_sized_read_item(SPI_LAYOUT(sp_region), profile->regions, i, &region, error) ||
            !spi_flags_check("flags", region.flags, SP_REGION_WORLD_SPACE, error) ||
            !read_points(region.points, region.point_count, into->region_points[i], error)) {
            spi_error_locate(error, "regions[%zu]", i);
            return false;
        }
        into->regions[i] = (spi_region_spec){
            .name = region.name,
            .points = into->region_points[i],
            .point_count = region.point_count,
            .relative_to = region.relative_to,
            .sensitivity = region.sensitivity,
            .world_space = region.flags & SP_REGION_WORLD_SPACE,
        };
    }
    into->spec.regions = into->regions;
    into->spec.region_count = profile->region_count;
    return true;
}

static bool read_feet(const sp_profile *profile, spi_profile_parts *into, spi_error *error) {
    if (!check_array(profile->feet, profile->foot_count, SPI_MAX_FEET, "feet", error)) {
        return false;
    }
    for (size_t i = 0; i < profile->foot_count; i++) {
        sp_foot foot;
        if (!spi_sized_read_item(SPI_LAYOUT(sp_foot), profile->feet, i, &foot, error) ||
            !read_points(foot.points, foot.point_count, into->foot_points[i], error)) {
            spi_error_locate(error, "feet[%zu]", i);
            return false;
        }
        into->feet[i] = (spi_foot_spec){foot.name, into->foot_points[i], foot.point_count};
    }
    into->spec.feet = into->feet;
    into->spec.foot_count = profile->foot_count;
    return true;
}

static bool read_stages(const sp_profile *profile, spi_profile_parts *into, spi_error *error) {
    if (profile->stages & ~(uint32_t)ALL_STAGES) {
        return spi_fail(error, "stages is 0x%x; make it of bits such as 1 << SP_STAGE_PEAK",
                        profile->stages);
    }
    into->spec.stages = into->stages;
    for (unsigned stage = SP_STAGE_ONSET; stage <= SP_STAGE_SETTLE; stage++) {
        if (profile->stages & (1U << stage)) {
            into->stages[into->spec.stage_count++] = (sp_stage)stage;
        }
    }
    return true;
}

/* A curve with no keys leaves `into` as it is. */
static bool read_curve(const sp_curve *curve, const char *what, sp_curve_key *keys, sp_curve *into,
                       spi_error *error) {
    if (!check_array(curve->keys, curve->key_count, SPI_MAX_CURVE_KEYS, what, error)) {
        return false;
    }
    for (size_t i = 0; i < curve->key_count; i++) {
        const sp_curve_key *key = &curve->keys[i];
        keys[i] = (sp_curve_key){key->time, key->value, (sp_interpolation)key->interpolation,
                                 key->arrive_tangent, key->leave_tangent};
    }
    if (curve->key_count > 0) {
        *into = (sp_curve){keys, curve->key_count};
    }
    return true;
}

static bool read_locomotion(const sp_profile *profile, spi_profile_parts *into, spi_error *error) {
    spi_locomotion_settings *settings = &into->spec.locomotion;
    if (profile->flags & SP_PROFILE_ALS_CURVES) {
        /* Units that make no sense are refused later, in the model's words. */
        float units = profile->meters_per_unit > 0 ? profile->meters_per_unit : 0.01f;
        *settings = spi_als_preset(units, &into->als_keys);
    }
    settings->mode = (sp_rate_mode)profile->rate_mode;
    settings->walk_speed = profile->walk_speed;
    settings->run_speed = profile->run_speed;
    settings->sprint_speed = profile->sprint_speed;
    settings->crouch_speed = profile->crouch_speed;
    settings->max_rate = profile->max_rate;
    settings->max_crouch_rate = profile->max_crouch_rate;
    settings->min_rate = profile->min_rate;
    return read_curve(&profile->walk_stride, "keys in walk_stride", into->keys[0],
                      &settings->walk_stride, error) &&
           read_curve(&profile->run_stride, "keys in run_stride", into->keys[1],
                      &settings->run_stride, error) &&
           read_curve(&profile->crouch_stride, "keys in crouch_stride", into->keys[2],
                      &settings->crouch_stride, error);
}

static bool read_strikes(const sp_pinned_action *action, spi_profile_parts *into,
                         spi_error *error) {
    if (!check_array(action->strikes, action->strike_count, SPI_MAX_REGIONS * SPI_MAX_STRIKES,
                     "strikes", error)) {
        return false;
    }
    for (size_t i = 0; i < action->strike_count; i++) {
        sp_strike own;
        if (!spi_sized_read_item(SPI_LAYOUT(sp_strike), action->strikes, i, &own, error) ||
            !spi_profile_parts_add_strike(
                into, (spi_strike_spec){own.region, own.start, own.peak, own.end, own.strength},
                error)) {
            spi_error_locate(error, "strikes[%zu]", i);
            return false;
        }
    }
    return true;
}

static bool read_actions(const sp_profile *profile, spi_profile_parts *into, spi_error *error) {
    if (!check_array(profile->actions, profile->action_count, SPI_MAX_ACTIONS, "actions", error)) {
        return false;
    }
    for (size_t i = 0; i < profile->action_count; i++) {
        sp_pinned_action own;
        if (!spi_sized_read_item(SPI_LAYOUT(sp_pinned_action), profile->actions, i, &own, error) ||
            !read_strikes(&own, into, error)) {
            spi_error_locate(error, "actions[%zu]", i);
            return false;
        }
        into->actions[i] = (spi_action_spec){own.context, .strike_count = own.strike_count};
    }
    into->spec.action_count = profile->action_count;
    spi_profile_parts_link_actions(into);
    return true;
}

static bool read_profile(const sp_profile *profile, spi_profile_parts *into, spi_error *error) {
    into->spec = (spi_profile_spec){
        .name = profile->name,
        .up_axis = (sp_axis)profile->up_axis,
        .meters_per_unit = profile->meters_per_unit,
        .height = profile->height,
        .skeleton = profile->skeleton,
        .skeleton_count = profile->skeleton_count,
        .motion.disable_signals = profile->flags & SP_PROFILE_DISABLE_SIGNALS,
        .motion.disable_region_signals = profile->flags & SP_PROFILE_DISABLE_REGION_SIGNALS,
        .motion.only_during_action = profile->flags & SP_PROFILE_ONLY_DURING_ACTION,
        .motion.ignore_state_transitions = profile->flags & SP_PROFILE_IGNORE_STATE_TRANSITIONS,
    };
    bool read = spi_flags_check("flags", profile->flags, PROFILE_FLAGS, error) &&
                check_array(profile->skeleton, profile->skeleton_count, SPI_MAX_BONES,
                            "bones in its skeleton", error) &&
                read_regions(profile, into, error) && read_feet(profile, into, error) &&
                read_stages(profile, into, error) && read_locomotion(profile, into, error) &&
                read_actions(profile, into, error);
    if (!read) {
        spi_error_locate(error, "profile \"%.64s\"", spi_text_or_empty(profile->name));
    }
    return read;
}

static sp_status refuse_memory(spi_error *error) {
    return spi_refuse(error, SP_NO_MEMORY, "there is no memory to read a profile");
}

static sp_status check_size(const spi_profile *profile, spi_error *error) {
    size_t size = spi_encoded_profile_size(profile);
    if (size > SPI_MAX_ENCODED_PROFILE) {
        return spi_refuse(error, SP_BAD_PROFILE,
                          "profile \"%.64s\": it takes %zu bytes, and a tick has room for %d; pin "
                          "fewer actions, or shorten the names of its regions",
                          profile->name, size, SPI_MAX_ENCODED_PROFILE);
    }
    return SP_OK;
}

/* With `extra` bytes after them. */
static spi_profile_parts *make_parts(const spi_allocator *allocator, size_t extra) {
    spi_profile_parts *parts = spi_allocate(allocator, sizeof *parts + extra);
    if (parts) {
        parts->strikes = (spi_buffer){.allocator = allocator};
        parts->out_of_memory = false;
    }
    return parts;
}

/* Makes the profile if its parts were `read`, and releases them. */
static sp_status assemble(const spi_allocator *allocator, spi_profile_parts *parts, bool read,
                          spi_profile **profile, spi_error *error) {
    sp_status status = parts->out_of_memory ? refuse_memory(error) : SP_BAD_PROFILE;
    if (read) {
        status = spi_profile_create(&parts->spec, allocator, profile, error);
    }
    if (status == SP_OK && (status = check_size(*profile, error)) != SP_OK) {
        spi_profile_release(*profile);
        *profile = NULL;
    }
    spi_buffer_free(&parts->strikes);
    spi_release(allocator, parts);
    return status;
}

sp_status spi_profile_from_struct(const sp_profile *given, const spi_allocator *allocator,
                                  spi_profile **profile, spi_error *error) {
    sp_profile own;
    if (!spi_sized_read(SPI_LAYOUT(sp_profile), given, &own, error)) {
        return SP_BAD_PROFILE;
    }
    spi_profile_parts *parts = make_parts(allocator, 0);
    if (!parts) {
        return refuse_memory(error);
    }
    return assemble(allocator, parts, read_profile(&own, parts, error), profile, error);
}

sp_status spi_profile_from_bytes(const void *bytes, size_t size, const spi_allocator *allocator,
                                 spi_profile **profile, spi_error *error) {
    if (!check_array(bytes, size, SPI_MAX_TICK_SIZE, "bytes", error)) {
        spi_error_locate(error, "the profile");
        return SP_BAD_PROFILE;
    }
    if (size == 0) {
        return spi_refuse(error, SP_BAD_PROFILE,
                          "the profile has no bytes; was its file found and read?");
    }
    /* The decoder changes its bytes, so it gets a copy, which follows the parts. */
    spi_profile_parts *parts = make_parts(allocator, size);
    if (!parts) {
        return refuse_memory(error);
    }
    uint8_t *copy = (uint8_t *)(parts + 1);
    memcpy(copy, bytes, size);
    bool read = spi_decode_profile(copy, size, parts, error);
    if (!read) {
        spi_error_locate(error, "the profile");
    }
    return assemble(allocator, parts, read, profile, error);
}
