/* What the analyzer keeps of a snapshot: the component, the bones, and the regions' and feet's
 * points. */
#ifndef SPI_ANALYSIS_POSE_H
#define SPI_ANALYSIS_POSE_H

#include "core/analysis/vector.h"
#include "core/model/block.h"
#include "core/model/snapshot.h"

/* `soles` and `regions` are padded with zeros to whole banks of lanes. Finite input can overflow
 * here, so whoever derives a speed from a pose checks the result. */
typedef struct spi_pose {
    double time;
    double origin[3]; /* the component's position in the world */
    spi_rotation rotation;
    vec3s shape;     /* the component's scale over `scale`: its mirroring and its proportions */
    float scale;     /* the magnitude of the component's scale along the up axis */
    uint64_t digest; /* of the required bones' rotations and scales */
    vec3s *bones;    /* the required ones, in component space */
    float applied_rate;
    vec3s *soles;   /* the points of all feet, in component space */
    vec3s *regions; /* in component space */
} spi_pose;

/* Takes a pose's arrays from `block`. */
spi_pose spi_pose_lay_out(const spi_profile *profile, spi_block *block);

/* The snapshot has passed spi_snapshot_check, which filled `map`. */
void spi_pose_read(spi_pose *pose, const spi_profile *profile, const spi_snapshot *snapshot,
                   const spi_bone_map *map);

/* Whether the required bones' transforms are the same, bit for bit. */
bool spi_pose_repeats(const spi_pose *pose, const spi_pose *other, const spi_profile *profile);

/* Turns a vector of component space into the world's axes, still at scale 1. */
static inline vec3s spi_pose_orient(const spi_pose *pose, vec3s v) {
    return spi_rotate(pose->rotation, glms_vec3_mul(pose->shape, v));
}

/* The other way. It is not finite for a component that has been flattened. */
static inline vec3s spi_pose_unorient(const spi_pose *pose, vec3s v) {
    spi_rotation back = {pose->rotation.axis, -pose->rotation.w};
    return glms_vec3_div(spi_rotate(back, v), pose->shape);
}

/* How far the component has travelled, in the world's axes and at scale 1. */
vec3s spi_pose_travel(const spi_pose *from, const spi_pose *to);

#endif
