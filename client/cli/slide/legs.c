#include "client/cli/slide/legs.h"

#include <stdio.h>

#include "client/calibration/clip_rig.h"

spi_legs spi_legs_find(const spi_profile *profile, const spi_skeleton *skeleton) {
    spi_legs legs = {profile, .point_count = profile->foot_point_count};
    for (size_t i = 0; i < profile->foot_point_count; i++) {
        const spi_point *point = &profile->foot_points[i];
        legs.bones[i] = spi_clip_rig_bone(skeleton, profile->bones[point->bone]);
        legs.offsets[i] = spi_vector(point->offset[0], point->offset[1], point->offset[2]);
    }
    for (size_t i = 0; i < profile->foot_count; i++) {
        const sp_foot *foot = &profile->spec.feet[i];
        int hip = foot->hip ? spi_clip_rig_bone(skeleton, foot->hip) : -1;
        int knee = foot->knee ? spi_clip_rig_bone(skeleton, foot->knee) : -1;
        legs.jointed[i] = hip >= 0 && knee >= 0;
        if (legs.jointed[i]) {
            legs.bones[legs.point_count++] = hip;
            legs.bones[legs.point_count++] = knee;
        }
    }
    return legs;
}

vec3s spi_legs_locate(const spi_legs *legs, size_t point, const spi_performance *performance,
                      double time) {
    spi_bone_transform bone;
    spi_performance_pose(performance, time, &legs->bones[point], 1, bone.position, bone.rotation);
    return glms_vec3_add(spi_position_of(&bone),
                         glms_quat_rotatev(spi_rotation_of(&bone), legs->offsets[point]));
}

sp_status spi_legs_open(const spi_legs *legs, sp_client *client, uint64_t character,
                        const sp_profile *settings) {
    const spi_profile *profile = legs->profile;
    char bones[SPI_MAX_LEG_POINTS][32];
    for (size_t i = 0; i < legs->point_count; i++) {
        (void)snprintf(bones[i], sizeof bones[i], "point_%zu", i);
    }
    sp_point points[SPI_MAX_SOLE_POINTS];
    for (size_t i = 0; i < profile->foot_point_count; i++) {
        points[i] = (sp_point){.bone = bones[i], .weight = profile->foot_points[i].weight};
    }
    sp_foot feet[SPI_MAX_FEET];
    size_t joint = profile->foot_point_count;
    for (size_t i = 0, first = 0; i < profile->foot_count; first += feet[i++].point_count) {
        feet[i] = *SP_WITH(sp_foot, .name = profile->feet[i].name, .points = &points[first],
                           .point_count = profile->feet[i].point_count);
        if (legs->jointed[i]) {
            feet[i].hip = bones[joint++];
            feet[i].knee = bones[joint++];
        }
    }
    sp_profile whole = *settings;
    whole.up_axis = profile->up_axis;
    whole.meters_per_unit = profile->meters_per_unit;
    whole.height = profile->height;
    whole.feet = feet;
    whole.foot_count = profile->foot_count;
    sp_status status = sp_define_profile(client, &whole);
    const sp_session *session = SP_WITH(sp_session, .profile = whole.name, .name = whole.name);
    return status == SP_OK ? sp_open(client, character, session) : status;
}
