#include "core/model/profile_spec.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "core/model/action.h"
#include "core/model/limits.h"
#include "core/model/name.h"

static bool check_count(size_t count, int limit, const char *what, spi_error *error) {
    return count <= (size_t)limit ||
           spi_fail(error, "it has %zu %s; the limit is %d", count, what, limit);
}

static bool check_amount(float amount, const char *field, spi_error *error) {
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

static bool check_point(const spi_point_spec *point, spi_error *error) {
    if (point->offset_count != 0 && point->offset_count != 3) {
        return spi_fail(error, "its offset has %zu numbers; give x, y and z", point->offset_count);
    }
    for (size_t i = 0; i < point->offset_count; i++) {
        if (!isfinite(point->offset[i])) {
            return spi_fail(error, "its offset holds %g; give finite numbers",
                            (double)point->offset[i]);
        }
    }
    return check_bone(point->bone, error) && check_amount(point->weight, "its weight", error);
}

/* Passes `holds` through, and on failure says which item of which list is at fault. */
static bool in_item(bool holds, const char *list, size_t index, spi_error *error) {
    if (!holds) {
        spi_error_locate(error, "%s[%zu]", list, index);
    }
    return holds;
}

static bool check_points(const spi_point_spec *points, size_t count, spi_error *error) {
    bool holds = check_count(count, SPI_MAX_POINTS, "points", error);
    for (size_t i = 0; holds && i < count; i++) {
        holds = in_item(check_point(&points[i], error), "points", i, error);
    }
    return holds;
}

static bool check_distinct(const char *name, const char *earlier, spi_error *error) {
    return !spi_text_equal_caseless(name, earlier) ||
           spi_fail(error, "an earlier one is named \"%s\" too; give each its own name", earlier);
}

static bool check_region(const spi_region_spec *regions, size_t index, spi_error *error) {
    const spi_region_spec *region = &regions[index];
    bool holds = check_own_name(region->name, error) &&
                 check_points(region->points, region->point_count, error) &&
                 check_amount(region->sensitivity, "its sensitivity", error);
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

static bool check_foot(const spi_foot_spec *feet, size_t index, spi_error *error) {
    const spi_foot_spec *foot = &feet[index];
    if (foot->point_count == 0) {
        return spi_fail(error, "it has no points; give its heel and toe, or a single point");
    }
    bool holds =
        check_own_name(foot->name, error) && check_points(foot->points, foot->point_count, error);
    for (size_t i = 0; holds && i < index; i++) {
        holds = check_distinct(foot->name, feet[i].name, error);
    }
    return holds;
}

static bool check_stage(sp_stage stage, spi_error *error) {
    return (stage >= SP_STAGE_ONSET && stage <= SP_STAGE_SETTLE) ||
           spi_fail(error, "%d is none of the six stages", (int)stage);
}

bool spi_profile_spec_check(const spi_profile_spec *spec, spi_error *error) {
    if ((unsigned)spec->up_axis > SP_AXIS_Z) {
        return spi_fail(error, "up_axis has the unknown value %d", (int)spec->up_axis);
    }
    bool holds = check_own_name(spec->name, error) &&
                 check_amount(spec->meters_per_unit, "meters_per_unit", error) &&
                 check_amount(spec->height, "height", error) &&
                 check_count(spec->skeleton_count, SPI_MAX_BONES, "bones in its skeleton", error) &&
                 check_count(spec->region_count, SPI_MAX_REGIONS, "regions", error) &&
                 check_count(spec->foot_count, SPI_MAX_FEET, "feet", error);
    for (size_t i = 0; holds && i < spec->skeleton_count; i++) {
        holds = in_item(check_bone(spec->skeleton[i], error), "skeleton", i, error);
    }
    for (size_t i = 0; holds && i < spec->region_count; i++) {
        holds = in_item(check_region(spec->regions, i, error), "regions", i, error);
    }
    for (size_t i = 0; holds && i < spec->foot_count; i++) {
        holds = in_item(check_foot(spec->feet, i, error), "feet", i, error);
    }
    for (size_t i = 0; holds && i < spec->stage_count; i++) {
        holds = in_item(check_stage(spec->stages[i], error), "motion.stages", i, error);
    }
    return holds;
}

int spi_profile_spec_find_region(const spi_profile_spec *spec, const char *name) {
    for (size_t i = 0; i < spec->region_count; i++) {
        if (spi_text_equal_caseless(spec->regions[i].name, spi_text_or_empty(name))) {
            return (int)i;
        }
    }
    return -1;
}

/* `counts` has each region's strikes so far. */
static bool check_strike(const spi_profile_spec *spec, const spi_strike_spec *strike, int *counts,
                         spi_error *error) {
    int region = spi_profile_spec_find_region(spec, strike->region);
    if (region < 0) {
        return spi_fail(error, "its region is \"%.64s\"; name one of the profile's regions",
                        spi_text_or_empty(strike->region));
    }
    if (++counts[region] > SPI_MAX_STRIKES) {
        return spi_fail(error, "region %s has more than the limit of %d strikes in one action",
                        strike->region, SPI_MAX_STRIKES);
    }
    if (!spi_strike_times_hold(strike->start, strike->peak, strike->end)) {
        return spi_fail(error,
                        "its start, peak and end are %g, %g and %g; give seconds into the action, "
                        "in that order and with a peak after 0",
                        (double)strike->start, (double)strike->peak, (double)strike->end);
    }
    return check_amount(strike->strength, "its strength", error);
}

static bool check_action(const spi_profile_spec *spec, size_t index, spi_error *error) {
    const spi_action_spec *action = &spec->actions[index];
    if (!action->context || !action->context[0]) {
        return spi_fail(error, "it has no context; give the one that its plays start with");
    }
    bool holds = spi_name_check(action->context, "its context", error) == SP_OK;
    for (size_t i = 0; holds && i < index; i++) {
        holds =
            strcmp(action->context, spec->actions[i].context) != 0 ||
            spi_fail(error, "an earlier one has context \"%s\" too; join them", action->context);
    }
    int counts[SPI_MAX_REGIONS] = {0};
    for (size_t i = 0; holds && i < action->strike_count; i++) {
        holds =
            in_item(check_strike(spec, &action->strikes[i], counts, error), "strikes", i, error);
    }
    return holds;
}

bool spi_profile_spec_check_actions(const spi_profile_spec *spec, spi_error *error) {
    bool holds = check_count(spec->action_count, SPI_MAX_ACTIONS, "actions", error);
    for (size_t i = 0; holds && i < spec->action_count; i++) {
        holds = in_item(check_action(spec, i, error), "actions", i, error);
    }
    return holds;
}
