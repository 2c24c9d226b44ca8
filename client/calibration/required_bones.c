#include "client/calibration/required_bones.h"

#include <string.h>

#include "base/nearest.h"
#include "base/text.h"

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
