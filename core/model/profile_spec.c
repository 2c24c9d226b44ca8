#include "core/model/profile_spec.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "core/model/action_spec.h"
#include "core/model/name.h"

#define DEFAULT_METERS_PER_UNIT 0.01f
#define DEFAULT_HEIGHT_METERS 1.8

enum {
    ALL_STAGES = (2 << SP_STAGE_SETTLE) - (1 << SP_STAGE_ONSET)
};

bool spi_list_check(const void *items, size_t count, int limit, const char *what,
                    spi_error *error) {
    if (count > (size_t)limit) {
        return spi_fail(error, "it has %zu %s; the limit is %d", count, what, limit);
    }
    return count == 0 || items ||
           spi_fail(error, "it counts %zu %s, but their array is NULL", count, what);
}

bool spi_amount_check(float amount, const char *field, spi_error *error) {
    return (isfinite(amount) && amount >= 0) ||
           spi_fail(error, "%s is %g; give a positive number, or 0 for the default", field,
                    (double)amount);
}

static bool check_own_name(const char *name, spi_error *error) {
    if (!name || !name[0]) {
        return spi_fail(error, "it has no name; give it one");
    }
    return spi_name_check(name, "its name", error) == SP_OK;
}

static bool check_bone(const char *name, spi_error *error) {
    if (spi_name_is_no_bone(name)) {
        return spi_fail(error, "its bone is \"%s\"; name a bone of the skeleton",
                        spi_text_or_empty(name));
    }
    return spi_name_check(name, "its bone", error) == SP_OK;
}

static bool check_xyz(const float xyz[3], const char *field, spi_error *error) {
    for (size_t i = 0; i < 3; i++) {
        if (!isfinite(xyz[i])) {
            return spi_fail(error, "%s holds %g; give finite numbers", field, (double)xyz[i]);
        }
    }
    return true;
}

static bool check_point(const sp_point *point, spi_error *error) {
    return check_xyz(point->offset, "its offset", error) && check_bone(point->bone, error) &&
           spi_amount_check(point->weight, "its weight", error);
}

bool spi_in_item(bool holds, const char *list, size_t index, spi_error *error) {
    if (!holds) {
        spi_error_locate(error, "%s[%zu]", list, index);
    }
    return holds;
}

static bool check_points(const sp_point *points, size_t count, spi_error *error) {
    bool holds = spi_list_check(points, count, SPI_MAX_POINTS, "points", error);
    for (size_t i = 0; holds && i < count; i++) {
        holds = spi_in_item(check_point(&points[i], error), "points", i, error);
    }
    return holds;
}

static bool check_distinct(const char *name, const char *earlier, spi_error *error) {
    return !spi_text_equal_caseless(name, earlier) ||
           spi_fail(error, "an earlier one is named \"%s\" too; give each its own name", earlier);
}

static bool check_region(const sp_region *regions, size_t index, spi_error *error) {
    const sp_region *region = &regions[index];
    bool holds = check_own_name(region->name, error) &&
                 check_points(region->points, region->point_count, error) &&
                 spi_amount_check(region->sensitivity, "its sensitivity", error);
    for (size_t i = 0; holds && i < index; i++) {
        holds = check_distinct(region->name, regions[i].name, error);
    }
    if (!holds || !region->relative_to || !region->relative_to[0]) {
        return holds;
    }
    if (region->point_count == 0) {
        return spi_fail(error, "it has relative_to but no points; add some, or leave that out");
    }
    if (!check_bone(region->relative_to, error)) {
        spi_error_locate(error, "relative_to");
        return false;
    }
    return true;
}

static bool is_held(const sp_region *region) {
    return region->held_by && region->held_by[0];
}

static bool check_holder(const sp_profile *spec, const sp_region *region, spi_error *error) {
    if (!is_held(region)) {
        return true;
    }
    int found = spi_profile_spec_find_region(spec, region->held_by);
    if (found < 0 || is_held(&spec->regions[found]) || spec->regions[found].point_count == 0) {
        return spi_fail(error,
                        "it is held by \"%.64s\"; name a region that has points and is not held",
                        region->held_by);
    }
    return region->point_count > 0 ||
           spi_fail(error, "it has held_by but no points; add some, or leave that out");
}

static bool check_leg(const sp_foot *foot, spi_error *error) {
    bool has_hip = foot->hip && foot->hip[0];
    if (has_hip != (foot->knee && foot->knee[0])) {
        return spi_fail(error, "it has only one of hip and knee; give both, or neither");
    }
    if (has_hip && !(check_bone(foot->hip, error) && check_bone(foot->knee, error))) {
        spi_error_locate(error, "hip and knee");
        return false;
    }
    return true;
}

static bool check_foot(const sp_foot *feet, size_t index, spi_error *error) {
    const sp_foot *foot = &feet[index];
    if (foot->point_count == 0) {
        return spi_fail(error, "it has no points; give its heel and toe, or a single point");
    }
    bool holds = check_own_name(foot->name, error) &&
                 check_points(foot->points, foot->point_count, error) && check_leg(foot, error);
    for (size_t i = 0; holds && i < index; i++) {
        holds = check_distinct(foot->name, feet[i].name, error);
    }
    return holds;
}

static bool check_keys(const sp_curve *curve, const char *what, spi_error *error) {
    return spi_list_check(curve->keys, curve->key_count, SPI_MAX_CURVE_KEYS, what, error);
}

static bool check_settings(const sp_profile *spec, spi_error *error) {
    if ((unsigned)spec->up_axis > SP_AXIS_Z) {
        return spi_fail(error, "up_axis has the unknown value %d", (int)spec->up_axis);
    }
    if (spec->stages & ~(uint32_t)ALL_STAGES) {
        return spi_fail(error, "stages is 0x%x; make it of bits such as 1 << SP_STAGE_PEAK",
                        spec->stages);
    }
    return check_own_name(spec->name, error) &&
           spi_amount_check(spec->meters_per_unit, "meters_per_unit", error) &&
           spi_amount_check(spec->height, "height", error) &&
           check_xyz(spec->forward, "forward", error) &&
           check_keys(&spec->walk_stride, "keys in walk_stride", error) &&
           check_keys(&spec->run_stride, "keys in run_stride", error) &&
           check_keys(&spec->crouch_stride, "keys in crouch_stride", error);
}

static bool check_rig(const sp_profile *spec, spi_error *error) {
    bool holds =
        spi_list_check(spec->skeleton, spec->skeleton_count, SPI_MAX_BONES, "bones in its skeleton",
                       error) &&
        spi_list_check(spec->regions, spec->region_count, SPI_MAX_REGIONS, "regions", error) &&
        spi_list_check(spec->feet, spec->foot_count, SPI_MAX_FEET, "feet", error);
    for (size_t i = 0; holds && i < spec->skeleton_count; i++) {
        holds = spi_in_item(check_bone(spec->skeleton[i], error), "skeleton", i, error);
    }
    for (size_t i = 0; holds && i < spec->region_count; i++) {
        holds = spi_in_item(check_region(spec->regions, i, error), "regions", i, error);
    }
    for (size_t i = 0; holds && i < spec->region_count; i++) {
        holds = spi_in_item(check_holder(spec, &spec->regions[i], error), "regions", i, error);
    }
    for (size_t i = 0; holds && i < spec->foot_count; i++) {
        holds = spi_in_item(check_foot(spec->feet, i, error), "feet", i, error);
    }
    return holds;
}

static bool any_offset(const sp_point *points, size_t count) {
    for (const sp_point *point = points; point < points + count; point++) {
        if (point->offset[0] != 0 || point->offset[1] != 0 || point->offset[2] != 0) {
            return true;
        }
    }
    return false;
}

bool spi_profile_spec_has_offsets(const sp_profile *spec) {
    bool found = false;
    for (size_t i = 0; i < spec->region_count; i++) {
        found |= any_offset(spec->regions[i].points, spec->regions[i].point_count);
    }
    for (size_t i = 0; i < spec->foot_count; i++) {
        found |= any_offset(spec->feet[i].points, spec->feet[i].point_count);
    }
    return found;
}

int spi_profile_spec_find_region(const sp_profile *spec, const char *name) {
    for (size_t i = 0; i < spec->region_count; i++) {
        if (spi_text_equal_caseless(spec->regions[i].name, spi_text_or_empty(name))) {
            return (int)i;
        }
    }
    return -1;
}

static bool check_action(const sp_profile *spec, size_t index, spi_error *error) {
    const sp_pinned_action *action = &spec->actions[index];
    bool holds = spi_action_spec_check(action, spec, error);
    for (size_t i = 0; holds && i < index; i++) {
        holds =
            strcmp(action->context, spec->actions[i].context) != 0 ||
            spi_fail(error, "an earlier one has context \"%s\" too; join them", action->context);
    }
    return holds;
}

/* The regions are explicit by now. */
static bool check_actions(const sp_profile *spec, spi_error *error) {
    bool holds =
        spi_list_check(spec->actions, spec->action_count, SPI_MAX_ACTIONS, "actions", error);
    for (size_t i = 0; holds && i < spec->action_count; i++) {
        holds = spi_in_item(check_action(spec, i, error), "actions", i, error);
    }
    return holds;
}

static void fill_defaults(sp_profile *spec) {
    if (spec->up_axis == SP_AXIS_DEFAULT) {
        spec->up_axis = SP_AXIS_Z;
    }
    if (spec->meters_per_unit == 0) {
        spec->meters_per_unit = DEFAULT_METERS_PER_UNIT;
    }
    if (spec->height == 0) {
        spec->height = spi_narrow(DEFAULT_HEIGHT_METERS / spec->meters_per_unit);
    }
    if (spec->stages == 0) {
        spec->stages = ALL_STAGES;
    }
}

static sp_curve curve_or(sp_curve curve, sp_curve fallback) {
    return curve.key_count > 0 ? curve : fallback;
}

static bool complete_locomotion(sp_profile *spec, spi_als_keys *keys, spi_error *error) {
    spi_locomotion_settings settings = spi_locomotion_settings_of(spec);
    if (spec->flags & SP_PROFILE_ALS_CURVES) {
        spi_locomotion_settings als = spi_als_preset(spec->meters_per_unit, keys);
        settings.walk_stride = curve_or(settings.walk_stride, als.walk_stride);
        settings.run_stride = curve_or(settings.run_stride, als.run_stride);
        settings.crouch_stride = curve_or(settings.crouch_stride, als.crouch_stride);
    }
    bool holds = spi_locomotion_settings_complete(&settings, spec->meters_per_unit, error);
    spi_locomotion_settings_store(&settings, spec);
    return holds;
}

bool spi_profile_spec_complete(sp_profile *spec, spi_spec_room *room, spi_error *error) {
    if (!check_settings(spec, error) || !check_rig(spec, error)) {
        return false;
    }
    fill_defaults(spec);
    return complete_locomotion(spec, &room->als_keys, error) &&
           spi_humanoid_complete(spec, &room->humanoid, error) && check_actions(spec, error);
}
