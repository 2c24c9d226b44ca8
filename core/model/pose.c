#include "core/model/pose.h"

#include <string.h>

spi_pose spi_pose_lay_out(const spi_profile *profile, spi_block *block) {
    spi_pose pose = {0};
    pose.regions = spi_block_take(block, spi_lanes3, spi_banks_for(profile->region_count));
    pose.soles = spi_block_take(block, spi_lanes3, spi_banks_for(profile->foot_point_count));
    /* Bones are read four floats at a time, and bone 0 also where there is none. */
    pose.bones = spi_block_take(block, float, (size_t)3 * profile->bone_count + SPI_LANES);
    return pose;
}

static spi_vec place_of(const spi_point *point, const spi_pose *pose, const spi_snapshot *snapshot,
                        const spi_bone_map *map) {
    if (!point->has_offset) {
        return spi_pose_bone(pose, point->bone);
    }
    size_t bone = spi_snapshot_bone(snapshot, map, point->bone);
    spi_vec offset = spi_vec_of(point->offset);
    if (snapshot->scale_count) {
        offset = spi_mul(offset, spi_vec_of(&snapshot->scales[3 * bone]));
    }
    if (snapshot->rotation_count) {
        const spi_loose_float *q = &snapshot->rotations[4 * bone];
        offset = spi_rotate(spi_quat_of(q[0], q[1], q[2], q[3]), offset);
    }
    return spi_add(spi_pose_bone(pose, point->bone), offset);
}

static spi_vec centre_of(const spi_region *region, const spi_pose *pose,
                         const spi_snapshot *snapshot, const spi_bone_map *map) {
    spi_vec centre = spi_zero();
    for (uint32_t i = 0; i < region->point_count; i++) {
        const spi_point *point = &region->points[i];
        centre = spi_add_scaled(centre, place_of(point, pose, snapshot, map), point->share);
    }
    bool relative = region->relative_to != SPI_NO_BONE;
    return relative ? spi_sub(centre, spi_pose_bone(pose, region->relative_to)) : centre;
}

static uint64_t digest_of(uint64_t digest, const spi_loose_float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        digest = (digest ^ (digest >> 32) ^ bits) * 0x9E3779B97F4A7C15U;
    }
    return digest;
}

static void read_bones(spi_pose *pose, const spi_profile *profile, const spi_snapshot *snapshot,
                       const spi_bone_map *map) {
    if (snapshot->bone_name_count > 0) {
        for (uint32_t i = 0; i < profile->bone_count; i++) {
            memcpy(&pose->bones[(size_t)3 * i], &snapshot->positions[(size_t)3 * map->index[i]],
                   sizeof(float[3]));
        }
    } else if (profile->bone_count > 0) {
        memcpy(pose->bones, snapshot->positions, profile->bone_count * sizeof(float[3]));
    }
    pose->digest = 0;
    for (uint32_t i = 0; snapshot->rotation_count && i < profile->bone_count; i++) {
        const spi_loose_float *rotation =
            &snapshot->rotations[4 * spi_snapshot_bone(snapshot, map, i)];
        pose->digest = digest_of(pose->digest, rotation, 4);
    }
    for (uint32_t i = 0; snapshot->scale_count && i < profile->bone_count; i++) {
        const spi_loose_float *scale = &snapshot->scales[3 * spi_snapshot_bone(snapshot, map, i)];
        pose->digest = digest_of(pose->digest, scale, 3);
    }
}

static void read_component(spi_pose *pose, const spi_loose_double *component) {
    const spi_loose_double *q = &component[SPI_COMPONENT_ROTATION];
    const spi_loose_double *scale = &component[SPI_COMPONENT_SCALE];
    memcpy(pose->origin, &component[SPI_COMPONENT_POSITION], sizeof pose->origin);
    pose->rotation = spi_quat_of(q[0], q[1], q[2], q[3]);
    pose->shape =
        pose->scale > 0 ? spi_vec_narrow(scale[0], scale[1], scale[2], pose->scale) : spi_splat(1);
}

static void gather(spi_lanes3 *banks, uint32_t count, const uint16_t *index, const float *bones) {
    for (const uint16_t *end = index + count; index < end; index += SPI_LANES) {
        *banks++ = spi_lanes3_gather(bones, index);
    }
}

/* Most regions and points are just where one bone is. This moves the others to their places. */
static void place_the_rest(spi_pose *pose, const spi_profile *profile, const spi_snapshot *snapshot,
                           const spi_bone_map *map) {
    for (spi_region_set mixed = profile->mixed_regions; mixed;) {
        uint32_t i = spi_pop_bit(&mixed);
        spi_vec_put(&pose->regions[i / SPI_LANES], i % SPI_LANES,
                    centre_of(&profile->regions[i], pose, snapshot, map));
    }
    uint32_t count = profile->has_offset_foot_points ? profile->foot_point_count : 0;
    for (uint32_t i = 0; i < spi_banks_for(count) * SPI_LANES; i++) {
        const spi_point *point = &profile->foot_points[i < count ? i : count - 1];
        spi_vec_put(&pose->soles[i / SPI_LANES], i % SPI_LANES,
                    place_of(point, pose, snapshot, map));
    }
}

void spi_pose_read(spi_pose *pose, const spi_profile *profile, const spi_snapshot *snapshot,
                   const spi_bone_map *map) {
    static const double identity[SPI_COMPONENT_COUNT] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
    pose->time = snapshot->time;
    pose->applied_rate = snapshot->applied_rate;
    pose->footing = snapshot->footing;
    pose->scale = spi_snapshot_scale(snapshot, profile);
    read_component(pose, snapshot->component_count ? snapshot->component : identity);
    read_bones(pose, profile, snapshot, map);
    gather(pose->regions, profile->region_count, profile->region_bones, pose->bones);
    gather(pose->soles, profile->foot_point_count, profile->foot_bones, pose->bones);
    if (profile->mixed_regions || profile->has_offset_foot_points) {
        place_the_rest(pose, profile, snapshot, map);
    }
}

bool spi_pose_repeats(const spi_pose *pose, const spi_pose *other, const spi_profile *profile) {
    const void *bones = pose->bones; /* as bits, for which 0 and -0 differ */
    spi_mask same = spi_same_bits(spi_pose_bone(pose, 0), spi_pose_bone(other, 0));
    return spi_mask_all(same) && pose->digest == other->digest &&
           memcmp(bones, (const void *)other->bones, profile->bone_count * sizeof(float[3])) == 0;
}

spi_vec spi_pose_travel(const spi_pose *from, const spi_pose *to) {
    const double *a = from->origin;
    const double *b = to->origin;
    return to->scale > 0 ? spi_vec_narrow(b[0] - a[0], b[1] - a[1], b[2] - a[2], to->scale)
                         : spi_zero();
}

static void place_in_world(const spi_pose *pose, spi_vec point, double position[3]) {
    spi_vec oriented = spi_pose_orient(pose, point);
    for (int axis = 0; axis < 3; axis++) {
        double place = pose->origin[axis] + (double)SPI_LANE(oriented, axis) * pose->scale;
        position[axis] = isfinite(place) ? place : pose->origin[axis];
    }
}

void spi_pose_follow_region(spi_pose_step step, const spi_profile *profile, uint32_t region,
                            double time, double position[3], float direction[3]) {
    place_in_world(step.next, spi_pose_point(step.next, profile, region), position);
    memset(direction, 0, sizeof(float[3]));
    if (!step.last || step.next->time <= step.last->time) {
        return;
    }
    double way[3];
    place_in_world(step.last, spi_pose_point(step.last, profile, region), way);
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        way[axis] = position[axis] - way[axis];
        squared += way[axis] * way[axis];
    }
    double ago = (step.next->time - time) / (step.next->time - step.last->time);
    for (int axis = 0; isnormal(squared) && axis < 3; axis++) {
        position[axis] -= way[axis] * spi_clamp(ago, 0, 1);
        direction[axis] = (float)(way[axis] / sqrt(squared));
    }
}
