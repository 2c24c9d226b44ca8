#include "core/hits/anatomy.h"

#include "core/hits/words.h"
#include "core/model/rig/bone_name.h"

/* A creature's limbs are named after the bones that they end in. */
static const char HEAD_WORDS[] = "head* neck* nose snout muzzle mouth jaw* chin beak tongue skull";
static const char HAND_WORDS[] = "hand* fist finger* index middle thumb claw* pincer*";

static bool is_foot(const spi_profile *profile, const spi_region *region) {
    for (uint32_t i = 0; i < profile->foot_point_count; i++) {
        if (profile->foot_points[i].bone == region->points[0].bone) {
            return true;
        }
    }
    return false;
}

static spi_means means_of(const char *name) {
    spi_body_part part = spi_bone_name_read(name).part;
    if (part == SPI_PART_NONE && spi_words_include(name, HEAD_WORDS)) {
        return SPI_BY_HEAD;
    }
    if (part == SPI_PART_NONE) {
        return spi_words_include(name, HAND_WORDS) ? SPI_BY_FIST : SPI_BY_TAIL;
    }
    if (part <= SPI_PART_HEAD) {
        return part == SPI_PART_HEAD ? SPI_BY_HEAD : SPI_BY_BODY;
    }
    return part <= SPI_PART_PALM ? SPI_BY_FIST : SPI_BY_FOOT;
}

static spi_striker striker_of(const spi_profile *profile, uint32_t index) {
    const spi_region *region = &profile->regions[index];
    const char *bone = profile->bones[region->points[0].bone];
    spi_means named =
        means_of(region->name) != SPI_BY_TAIL ? means_of(region->name) : means_of(bone);
    return (spi_striker){index, is_foot(profile, region) ? SPI_BY_FOOT : named, SPI_NO_REGION,
                         spi_bone_name_read(region->name).side == SPI_SIDE_LEFT ||
                             spi_bone_name_read(bone).side == SPI_SIDE_LEFT};
}

static int tip_held_by(const spi_profile *profile, uint32_t holder) {
    for (uint32_t i = 0; i < profile->region_count; i++) {
        const char *name = profile->spec.regions[i].held_by;
        if (name && spi_profile_find_region(profile, name) == (int)holder) {
            return (int)i;
        }
    }
    return SPI_NO_REGION;
}

spi_anatomy spi_anatomy_of(const spi_profile *profile) {
    spi_anatomy anatomy = {.torso = SPI_NO_REGION};
    for (uint32_t i = 0; i < profile->region_count; i++) {
        if (profile->regions[i].point_count == 0 || profile->spec.regions[i].held_by) {
            continue;
        }
        spi_striker striker = striker_of(profile, i);
        striker.tip = tip_held_by(profile, i);
        anatomy.means |= striker.means;
        anatomy.foot_count += striker.means == SPI_BY_FOOT;
        if (striker.means == SPI_BY_BODY && anatomy.torso == SPI_NO_REGION &&
            profile->regions[i].relative_to == SPI_NO_BONE) {
            anatomy.torso = (int)i;
        }
        anatomy.strikers[anatomy.count++] = striker;
    }
    return anatomy;
}
