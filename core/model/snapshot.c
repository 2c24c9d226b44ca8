#include "core/model/snapshot.h"

#include "core/model/lanes.h"
#include "core/model/name.h"
#include "core/model/number.h"

static size_t bone_count(const spi_snapshot *snapshot, const spi_profile *profile) {
    return snapshot->bone_name_count ? snapshot->bone_name_count : profile->bone_count;
}

static sp_status refuse_length(const spi_snapshot *snapshot, size_t bones, const char *field,
                               size_t count, size_t width, spi_error *error) {
    return spi_refuse(
        error, SP_LENGTH_MISMATCH,
        "the snapshot's %s hold %zu numbers, but its %zu %s bones need %zu; %s", field, count,
        bones, snapshot->bone_name_count ? "named" : "required", bones * width,
        snapshot->bone_name_count ? "send a value for each name"
                                  : "send just the required bones, or name the ones that you send");
}

static sp_status check_lengths(const spi_snapshot *snapshot, size_t bones, spi_error *error) {
    if (bones > SPI_MAX_BONES) {
        return spi_refuse(error, SP_OVER_LIMIT,
                          "the snapshot has %zu bones, and the limit is %d; send only the required "
                          "ones",
                          bones, SPI_MAX_BONES);
    }
    if (snapshot->position_count != 3 * bones) {
        return refuse_length(snapshot, bones, "positions", snapshot->position_count, 3, error);
    }
    if (snapshot->rotation_count && snapshot->rotation_count != 4 * bones) {
        return refuse_length(snapshot, bones, "rotations", snapshot->rotation_count, 4, error);
    }
    if (snapshot->scale_count && snapshot->scale_count != 3 * bones) {
        return refuse_length(snapshot, bones, "scales", snapshot->scale_count, 3, error);
    }
    if (snapshot->component_count && snapshot->component_count != SPI_COMPONENT_COUNT) {
        return spi_refuse(error, SP_LENGTH_MISMATCH,
                          "the snapshot's component holds %zu numbers; send 10: position xyz, "
                          "rotation xyzw and scale xyz",
                          snapshot->component_count);
    }
    return SP_OK;
}

static sp_status check_names(const spi_snapshot *snapshot, spi_error *error) {
    for (size_t i = 0; i < snapshot->bone_name_count; i++) {
        const char *name = snapshot->bone_names[i];
        if (spi_name_is_no_bone(name)) {
            return spi_refuse(error, SP_BAD_BONE_NAME,
                              "the snapshot's bone_names[%zu] is %s; leave that bone out, or give "
                              "its name",
                              i, name && name[0] ? "\"None\"" : "empty");
        }
        sp_status status = spi_name_check(name, "the snapshot's bone name", error);
        if (status != SP_OK) {
            return status == SP_OVER_LIMIT ? status : SP_BAD_BONE_NAME;
        }
    }
    return SP_OK;
}

/* The index of the first number that is not finite, or `count`. */
static size_t first_not_finite(const spi_loose_float *numbers, size_t count) {
    size_t i = 0;
    while (i < count && isfinite(numbers[i])) {
        i++;
    }
    return i;
}

static sp_status check_bone_numbers(const spi_snapshot *snapshot, const spi_profile *profile,
                                    spi_error *error) {
    const struct {
        const char *name;
        const spi_loose_float *numbers;
        size_t count;
        size_t width;
    } fields[] = {
        {"position", snapshot->positions, snapshot->position_count, 3},
        {"rotation", snapshot->rotations, snapshot->rotation_count, 4},
        {"scale", snapshot->scales, snapshot->scale_count, 3},
    };
    for (size_t i = 0; i < SPI_COUNT(fields); i++) {
        size_t bad = first_not_finite(fields[i].numbers, fields[i].count);
        if (bad < fields[i].count) {
            const char *const *names =
                snapshot->bone_name_count ? snapshot->bone_names : profile->bones;
            return spi_refuse(
                error, SP_NOT_FINITE,
                "the %s of bone \"%s\" holds %g; is a blend or physics dividing by 0?",
                fields[i].name, names[bad / fields[i].width], (double)fields[i].numbers[bad]);
        }
    }
    return SP_OK;
}

static sp_status refuse_number(const char *field, double number, spi_error *error) {
    return spi_refuse(error, SP_NOT_FINITE, "the snapshot's %s holds %g; give a finite number",
                      field, number);
}

/* Some may count twice. */
static inline spi_lanes add_up(const spi_loose_float *numbers, size_t count, spi_lanes sum) {
    if (count < SPI_LANES) {
        return count ? spi_add(sum, spi_lanes_of(numbers[0], numbers[1], numbers[2], 0)) : sum;
    }
    const spi_loose_float *last = numbers + count - SPI_LANES;
    for (; numbers < last; numbers += SPI_LANES) {
        sum = spi_add(sum, spi_lanes_load(numbers));
    }
    return spi_add(sum, spi_lanes_load(last));
}

/* A sum is finite only if all its terms are. The lengths have been checked. */
static bool is_surely_finite(const spi_snapshot *snapshot) {
    double wide = snapshot->time;
    if (snapshot->component_count) {
        const spi_loose_double *c = snapshot->component;
        wide += c[0] + c[1] + c[2] + c[3] + c[4] + c[5] + c[6] + c[7] + c[8] + c[9];
    }
    spi_lanes sum = spi_lanes_of((float)wide, snapshot->applied_rate, 0, 0);
    sum = add_up(snapshot->positions, snapshot->position_count, sum);
    sum = add_up(snapshot->rotations, snapshot->rotation_count, sum);
    sum = add_up(snapshot->scales, snapshot->scale_count, sum);
    return spi_lanes_are_finite(sum);
}

SPI_RARE static sp_status check_numbers(const spi_snapshot *snapshot, const spi_profile *profile,
                                        spi_error *error) {
    if (!isfinite(snapshot->time)) {
        return refuse_number("time", snapshot->time, error);
    }
    if (!isfinite(snapshot->applied_rate)) {
        return refuse_number("applied_rate", snapshot->applied_rate, error);
    }
    for (size_t i = 0; i < snapshot->component_count; i++) {
        if (!isfinite(snapshot->component[i])) {
            return refuse_number("component", snapshot->component[i], error);
        }
    }
    return check_bone_numbers(snapshot, profile, error);
}

static sp_status map_bones(const spi_snapshot *snapshot, const spi_profile *profile,
                           spi_bone_map *map, spi_error *error) {
    for (size_t bone = 0; bone < profile->bone_count; bone++) {
        map->index[bone] = SPI_NO_BONE;
    }
    for (size_t i = 0; i < snapshot->bone_name_count; i++) {
        int bone = spi_profile_find_bone(profile, snapshot->bone_names[i]);
        if (bone >= 0 && map->index[bone] == SPI_NO_BONE) {
            map->index[bone] = (uint16_t)i;
        }
    }
    for (size_t bone = 0; bone < profile->bone_count; bone++) {
        if (map->index[bone] == SPI_NO_BONE) {
            return spi_refuse_missing_bone(profile, bone, error);
        }
    }
    return SP_OK;
}

static sp_status check_time(double time, const spi_watermark *watermark, spi_error *error) {
    if (fabs(time) > SPI_MAX_TIME) {
        return spi_refuse(error, SP_OVER_LIMIT,
                          "the snapshot's time is %g, and the limit is %g either side of 0; is it "
                          "in seconds?",
                          time, SPI_MAX_TIME);
    }
    if (!spi_watermark_admits(watermark, time)) {
        return spi_refuse(error, SP_STALE_TIME,
                          "the snapshot's time %.6f is before %.6f, which was accepted earlier; "
                          "reset the character to let time go back",
                          time, watermark->latest);
    }
    return SP_OK;
}

sp_status spi_snapshot_check(const spi_snapshot *snapshot, const spi_profile *profile,
                             const spi_watermark *watermark, spi_bone_map *map, spi_error *error) {
    sp_status status = check_lengths(snapshot, bone_count(snapshot, profile), error);
    if (status == SP_OK) {
        status = check_names(snapshot, error);
    }
    if (status == SP_OK && !is_surely_finite(snapshot)) {
        status = check_numbers(snapshot, profile, error);
    }
    if (status == SP_OK && snapshot->bone_name_count) {
        status = map_bones(snapshot, profile, map, error);
    }
    if (status == SP_OK && (unsigned)snapshot->footing > SP_FOOTING_AIR) {
        return spi_refuse(error, SP_BAD_COMMAND, "the snapshot's footing has the unknown value %d",
                          (int)snapshot->footing);
    }
    return status == SP_OK ? check_time(snapshot->time, watermark, error) : status;
}

float spi_snapshot_scale(const spi_snapshot *snapshot, const spi_profile *profile) {
    if (!snapshot->component_count) {
        return 1;
    }
    return spi_narrow(fabs(snapshot->component[SPI_COMPONENT_SCALE + spi_profile_up(profile)]));
}

static bool uses_bone(const spi_point *points, size_t count, size_t bone) {
    for (size_t i = 0; i < count; i++) {
        if (points[i].bone == bone) {
            return true;
        }
    }
    return false;
}

sp_status spi_refuse_missing_bone(const spi_profile *profile, size_t bone, spi_error *error) {
    const char *kind = "region";
    const char *user = NULL;
    for (size_t i = 0; !user && i < profile->region_count; i++) {
        const spi_region *region = &profile->regions[i];
        if (region->relative_to == bone || uses_bone(region->points, region->point_count, bone)) {
            user = region->name;
        }
    }
    for (size_t i = 0; !user && i < profile->foot_count; i++) {
        const spi_foot *foot = &profile->feet[i];
        if (foot->hip == bone || foot->knee == bone ||
            uses_bone(foot->points, foot->point_count, bone)) {
            kind = "foot";
            user = foot->name;
        }
    }
    return spi_refuse(error, SP_MISSING_BONE,
                      "the snapshot lacks required bone \"%s\" (%s %s); is it misspelt, or is a "
                      "mesh LOD removing it?",
                      profile->bones[bone], kind, user);
}
