#include "core/analysis/pose.h"

#include <string.h>

#include "core/model/lanes.h"
#include "core/model/number.h"

spi_pose spi_pose_lay_out(const spi_profile *profile, spi_block *block) {
    spi_pose pose = {0};
    pose.bones = spi_block_take(block, vec3s, profile->bone_count);
    pose.regions =
        spi_block_take(block, vec3s, (size_t)SPI_LANES * spi_banks_for(profile->region_count));
    pose.soles =
        spi_block_take(block, vec3s, (size_t)SPI_LANES * spi_banks_for(profile->foot_point_count));
    return pose;
}

static vec3s offset_of(const spi_point *point, const spi_snapshot *snapshot,
                       const spi_bone_map *map) {
    size_t bone = spi_snapshot_bone(snapshot, map, point->bone);
    vec3s offset = spi_vector(point->offset);
    if (snapshot->scale_count) {
        offset = glms_vec3_mul(offset, spi_vector(&snapshot->scales[3 * bone]));
    }
    if (snapshot->rotation_count) {
        const float *q = &snapshot->rotations[4 * bone];
        offset = spi_rotate(spi_rotation_of(q[0], q[1], q[2], q[3]), offset);
    }
    return offset;
}

static inline vec3s place_of(const spi_point *point, const vec3s *bones,
                             const spi_snapshot *snapshot, const spi_bone_map *map) {
    vec3s place = bones[point->bone];
    return point->has_offset ? glms_vec3_add(place, offset_of(point, snapshot, map)) : place;
}

static vec3s centre_of(const spi_region *region, const vec3s *bones, const spi_snapshot *snapshot,
                       const spi_bone_map *map) {
    vec3s centre = {0};
    for (uint32_t i = 0; i < region->point_count; i++) {
        const spi_point *point = &region->points[i];
        centre = glms_vec3_muladds(place_of(point, bones, snapshot, map), point->share, centre);
    }
    return region->relative_to == SPI_NO_BONE ? centre
                                              : glms_vec3_sub(centre, bones[region->relative_to]);
}

static uint64_t digest_of(uint64_t digest, const float *numbers, size_t count) {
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
            pose->bones[i] = spi_vector(&snapshot->positions[(size_t)3 * map->index[i]]);
        }
    } else if (profile->bone_count > 0) {
        memcpy(pose->bones, snapshot->positions, profile->bone_count * sizeof(vec3s));
    }
    pose->digest = 0;
    for (uint32_t i = 0; snapshot->rotation_count && i < profile->bone_count; i++) {
        const float *rotation = &snapshot->rotations[4 * spi_snapshot_bone(snapshot, map, i)];
        pose->digest = digest_of(pose->digest, rotation, 4);
    }
    for (uint32_t i = 0; snapshot->scale_count && i < profile->bone_count; i++) {
        const float *scale = &snapshot->scales[3 * spi_snapshot_bone(snapshot, map, i)];
        pose->digest = digest_of(pose->digest, scale, 3);
    }
}

static void read_component(spi_pose *pose, const double *component) {
    const double *q = &component[SPI_COMPONENT_ROTATION];
    pose->rotation = spi_rotation_of(q[0], q[1], q[2], q[3]);
    for (int axis = 0; axis < 3; axis++) {
        double scale = component[SPI_COMPONENT_SCALE + axis];
        pose->origin[axis] = component[SPI_COMPONENT_POSITION + axis];
        pose->shape.raw[axis] = pose->scale > 0 ? spi_narrow(scale / pose->scale) : 1;
    }
}

void spi_pose_read(spi_pose *pose, const spi_profile *profile, const spi_snapshot *snapshot,
                   const spi_bone_map *map) {
    static const double identity[SPI_COMPONENT_COUNT] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
    pose->time = snapshot->time;
    pose->applied_rate = snapshot->applied_rate;
    pose->scale = spi_snapshot_scale(snapshot, profile);
    read_component(pose, snapshot->component_count ? snapshot->component : identity);
    read_bones(pose, profile, snapshot, map);
    const vec3s *bones = pose->bones;
    vec3s *place = pose->regions;
    for (const spi_region *region = profile->regions, *end = region + profile->region_count;
         region < end; region++) {
        *place++ = region->bare_bone != SPI_NO_BONE ? bones[region->bare_bone]
                                                    : centre_of(region, bones, snapshot, map);
    }
    place = pose->soles;
    for (const spi_point *point = profile->foot_points, *end = point + profile->foot_point_count;
         point < end; point++) {
        *place++ = place_of(point, bones, snapshot, map);
    }
}

bool spi_pose_repeats(const spi_pose *pose, const spi_pose *other, const spi_profile *profile) {
    const void *bones = pose->bones; /* as bits, for which 0 and -0 differ */
    return pose->digest == other->digest &&
           memcmp(bones, (const void *)other->bones, profile->bone_count * sizeof(vec3s)) == 0;
}

vec3s spi_pose_travel(const spi_pose *from, const spi_pose *to) {
    vec3s travel = {0};
    for (int axis = 0; axis < 3 && to->scale > 0; axis++) {
        travel.raw[axis] = spi_narrow((to->origin[axis] - from->origin[axis]) / to->scale);
    }
    return travel;
}
