/* A checked profile: what many characters share. It never changes once it is made. */
#ifndef SPI_MODEL_PROFILE_H
#define SPI_MODEL_PROFILE_H

#include <stdint.h>

#include "base/memory.h"
#include "core/model/action.h"
#include "core/model/limits.h"
#include "core/model/number.h"
#include "core/model/profile_spec.h"
#include "core/model/status.h"

enum {
    SPI_NO_BONE = UINT16_MAX
};

/* Bit i stands for a profile's region i. */
typedef uint32_t spi_region_set;

typedef struct spi_point {
    uint16_t bone; /* among the required bones */
    bool has_offset;
    float offset[3];
    float weight; /* as given, or 1 */
    float share;  /* of all the weight in its region or foot */
} spi_point;

typedef struct spi_region {
    const char *name;
    const spi_point *points;
    uint32_t point_count; /* 0: the region is the component's travel */
    uint16_t relative_to; /* among the required bones, or SPI_NO_BONE */
    bool world_space;
    float sensitivity;
} spi_region;

typedef struct spi_foot {
    const char *name;
    const spi_point *points;
    uint32_t point_count;
    uint16_t
        hip; /* among the required bones; SPI_NO_BONE if it is unknown, or nothing is planted */
    uint16_t knee;
} spi_foot;

typedef struct spi_motion_settings {
    bool disable_signals;
    bool disable_region_signals;
    bool only_during_action;
    bool ignore_state_transitions;
} spi_motion_settings;

/* Every default is filled in, and a skeleton has become explicit regions and feet. */
typedef struct spi_profile {
    const char *name;
    sp_axis up_axis;
    float meters_per_unit;
    float height;
    const char *const *bones;      /* the required ones, in order of first mention */
    const uint16_t *bones_by_name; /* their indices, sorted for spi_profile_find_bone */
    uint32_t bone_count;
    const spi_region *regions;
    uint32_t region_count;
    const spi_foot *feet;
    uint32_t foot_count;
    const spi_point *foot_points;
    uint32_t foot_point_count;     /* of all feet, whose points lie in one array */
    spi_region_set world_regions;  /* those whose steps are in the world's axes */
    spi_region_set travel_regions; /* those with no points */
    spi_region_set mixed_regions;  /* those with points that are more than where one bone is */
    bool plants_feet;              /* and it has some */
    bool has_offset_foot_points;
    uint16_t region_bones[SPI_MAX_REGIONS]; /* that one bone; 0 for a region that has none */
    uint16_t foot_bones[SPI_MAX_FEET * SPI_MAX_POINTS]; /* of each point, and then of the last */
    uint16_t foot_starts[SPI_MAX_FEET + 1]; /* of each foot's points, and then their end */
    spi_motion_settings motion;
    uint32_t stages; /* bit s is set if stage s is reported */
    spi_locomotion_settings locomotion;
    const spi_action *actions; /* the pinned ones, in order of context */
    uint32_t action_count;

    /* All of the above as the spec that says it in full, with no skeleton. This is what is sent and
     * printed, and a setting that needs no faster form is read from here. */
    sp_profile spec;

    size_t size; /* bytes of its one allocation */
    uint32_t holders;
    uint64_t serial; /* the SDK's: tells it from all others that its client ever has */
    const spi_allocator *allocator;
} spi_profile;

/* Makes a profile that the caller holds, and that borrows nothing from `spec`. `allocator` must
 * outlive it. Fails with SP_BAD_PROFILE, whatever is wrong, or with SP_NO_MEMORY. */
sp_status spi_profile_create(const sp_profile *spec, const spi_allocator *allocator,
                             spi_profile **profile, spi_error *error);

/* A profile lives until its last holder releases it. Releasing NULL does nothing. */
spi_profile *spi_profile_hold(spi_profile *profile);
void spi_profile_release(spi_profile *profile);

/* The index of the required bone, or of the region, with this name in any case; or -1. */
int spi_profile_find_bone(const spi_profile *profile, const char *name);
int spi_profile_find_region(const spi_profile *profile, const char *name);

/* The pinned action with exactly this context, or NULL. */
const spi_action *spi_profile_find_action(const spi_profile *profile, const char *context);

spi_region_set spi_profile_all_regions(const spi_profile *profile);

/* 0, 1 or 2 for X, Y or Z. */
static inline int spi_profile_up(const spi_profile *profile) {
    return (int)profile->up_axis - SP_AXIS_X;
}

#endif
