#include "client/godot/extension/pose.h"

#include "base/memory.h"
#include "base/text.h"

int spi_gd_pose_find(const spi_gd_pose *pose, const char *name) {
    for (size_t i = 0; name && i < pose->count; i++) {
        if (spi_text_equal_caseless(pose->names[i], name)) {
            return (int)i;
        }
    }
    return -1;
}

static int64_t index_in_skeleton(const spi_gd_pose *pose, const char *name) {
    spi_gd_variant skeleton = spi_gd_from_object(pose->skeleton);
    spi_gd_variant argument = spi_gd_from_text(name);
    spi_gd_variant index = spi_gd_invoke(&skeleton, "find_bone", &argument, 1);
    spi_gd_free(&skeleton);
    return (int64_t)spi_gd_to_number(&index);
}

static void note_offsets(spi_gd_pose *pose, const sp_point *points, size_t count) {
    for (const sp_point *point = points; point < points + count; point++) {
        int bone = spi_gd_pose_find(pose, point->bone);
        if (bone >= 0 && spi_gd_length(spi_gd_vector_of(point->offset)) > 0) {
            pose->bones[bone].turns = true;
        }
    }
}

bool spi_gd_pose_open(spi_gd_pose *pose, const sp_profile *profile, spi_error *error) {
    pose->to_skeleton = spi_gd_invert(&pose->to_component);
    pose->bones = spi_allocate_zeroed(NULL, pose->count, sizeof *pose->bones);
    pose->positions = spi_allocate_zeroed(NULL, pose->count, sizeof *pose->positions);
    pose->rotations = spi_allocate_zeroed(NULL, pose->count, sizeof *pose->rotations);
    if (!pose->bones || !pose->positions || !pose->rotations) {
        return spi_fail(error, "there is no memory for a pose");
    }
    for (size_t i = 0; i < pose->count; i++) {
        pose->rotations[i].w = 1;
        pose->bones[i].index = index_in_skeleton(pose, pose->names[i]);
        if (pose->bones[i].index < 0) {
            return spi_fail(error, "the skeleton lacks the profile's bone \"%s\"; calibrate again",
                            pose->names[i]);
        }
    }
    for (size_t i = 0; i < profile->region_count; i++) {
        note_offsets(pose, profile->regions[i].points, profile->regions[i].point_count);
    }
    for (size_t i = 0; i < profile->foot_count; i++) {
        note_offsets(pose, profile->feet[i].points, profile->feet[i].point_count);
    }
    return true;
}

void spi_gd_pose_read(spi_gd_pose *pose) {
    for (size_t i = 0; i < pose->count; i++) {
        spi_gd_transform bone;
        SPI_GD_CALL(pose->skeleton, Skeleton3D_get_bone_global_pose, &bone, &pose->bones[i].index);
        pose->positions[i] = spi_gd_place(&pose->to_component, bone.origin);
        if (pose->bones[i].turns) {
            bone = spi_gd_compose(&pose->to_component, &bone);
            pose->rotations[i] = spi_gd_rotation_of(&bone);
        }
    }
}

spi_gd_transform spi_gd_pose_component(const spi_gd_pose *pose) {
    spi_gd_transform skeleton;
    SPI_GD_CALL(pose->skeleton, Node3D_get_global_transform_interpolated, &skeleton, NULL);
    return spi_gd_compose(&skeleton, &pose->to_skeleton);
}

void spi_gd_pose_free(spi_gd_pose *pose) {
    spi_release(NULL, pose->bones);
    spi_release(NULL, pose->positions);
    spi_release(NULL, pose->rotations);
}
