/* What the analyzer keeps of a snapshot: the component, the bones, and the regions' and feet's
 * points. */
#ifndef SPI_MODEL_POSE_H
#define SPI_MODEL_POSE_H

#include "core/model/block.h"
#include "core/model/snapshot.h"
#include "core/model/vector.h"

/* Finite input can overflow here, so whoever derives a speed from a pose checks the result. */
typedef struct spi_pose {
    double time;
    double origin[3]; /* the component's position in the world */
    spi_quat rotation;
    spi_vec shape; /* the component's scale over `scale`: its mirroring and its proportions */
    float scale;   /* the magnitude of the component's scale along the up axis */
    float applied_rate;
    sp_footing footing;
    uint64_t digest; /* of the required bones' rotations and scales */

    /* In component space. */
    float *bones;        /* xyz of the required ones */
    spi_lanes3 *regions; /* a lane means nothing if it has no region, or one with no points */
    spi_lanes3 *soles;   /* the points of all feet; spare lanes repeat the last */
} spi_pose;

/* Takes a pose's arrays from `block`. */
spi_pose spi_pose_lay_out(const spi_profile *profile, spi_block *block);

/* The snapshot has passed spi_snapshot_check, which filled `map`. */
void spi_pose_read(spi_pose *pose, const spi_profile *profile, const spi_snapshot *snapshot,
                   const spi_bone_map *map);

/* Makes `to` the pose that `from` was, and leaves `from` the other's arrays to read into. The rest
 * of `from` stays. */
static inline void spi_pose_hand_on(spi_pose *from, spi_pose *to) {
    spi_pose spare = *to;
    *to = *from;
    from->bones = spare.bones;
    from->regions = spare.regions;
    from->soles = spare.soles;
}

/* Whether the required bones' transforms are the same, bit for bit. */
bool spi_pose_repeats(const spi_pose *pose, const spi_pose *other, const spi_profile *profile);

static inline spi_vec spi_pose_bone(const spi_pose *pose, uint32_t bone) {
    return spi_lanes_load(pose->bones + (size_t)3 * bone);
}

static inline spi_vec spi_pose_region(const spi_pose *pose, uint32_t region) {
    return spi_vec_in(&pose->regions[region / SPI_LANES], region % SPI_LANES);
}

static inline spi_vec spi_pose_sole(const spi_pose *pose, uint32_t point) {
    return spi_vec_in(&pose->soles[point / SPI_LANES], point % SPI_LANES);
}

/* Turns a vector of component space into the world's axes, still at scale 1. */
static inline spi_vec spi_pose_orient(const spi_pose *pose, spi_vec v) {
    return spi_rotate(pose->rotation, spi_mul(pose->shape, v));
}

/* The other way. It is not finite for a component that has been flattened. */
static inline spi_vec spi_pose_unorient(const spi_pose *pose, spi_vec v) {
    return spi_div(spi_rotate(spi_quat_inverse(pose->rotation), v), pose->shape);
}

/* From one pose to the next. `last` is NULL if what lies between them is no motion. */
typedef struct spi_pose_step {
    const spi_pose *last;
    const spi_pose *next;
} spi_pose_step;

/* Where in the world a region's point was at a time of the step, and which way it was going: of
 * unit length, or 0. All is finite. */
void spi_pose_follow_region(spi_pose_step step, const spi_profile *profile, uint32_t region,
                            double time, double position[3], float direction[3]);

/* A region's point in component space, with what it is relative to added back. */
static inline spi_vec spi_pose_point(const spi_pose *pose, const spi_profile *profile,
                                     uint32_t index) {
    const spi_region *region = &profile->regions[index];
    spi_vec point = region->point_count > 0 ? spi_pose_region(pose, index) : spi_zero();
    return region->relative_to == SPI_NO_BONE
               ? point
               : spi_add(point, spi_pose_bone(pose, region->relative_to));
}

/* How far the component has travelled, in the world's axes and at scale 1. */
spi_vec spi_pose_travel(const spi_pose *from, const spi_pose *to);

#endif
