#include "client/clips/exact_poses.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "client/clips/motion/geometry.h"

static bool refuse_memory(spi_error *error) {
    return spi_fail(error, "there is no memory for the poses");
}

static bool add_node(spi_exact_poses *poses, const char *name, int index) {
    char *copy = spi_copy_text(NULL, name);
    poses->nodes[poses->node_count++] = (spi_posed_node){copy, index};
    return copy != NULL;
}

static bool take_name(json_t *taken, const char *name) {
    return json_object_set_new_nocheck(taken, name, json_true()) == 0;
}

/* A mesh often has its bone's name, and must not be mistaken for it. */
static bool add_other_node(spi_exact_poses *poses, json_t *taken, int index) {
    char name[SPI_CLIP_MAX_NAME_SIZE + sizeof " (node -2147483648)"];
    snprintf(name, SPI_CLIP_MAX_NAME_SIZE + 1, "%s", poses->keys.scene->nodes[index].name);
    spi_text_make_printable(name);
    if (json_object_get(taken, name)) {
        snprintf(name + strlen(name), sizeof name - strlen(name), " (node %d)", index);
    }
    return take_name(taken, name) && add_node(poses, name, index);
}

static bool list_nodes(spi_exact_poses *poses, const spi_scene_bones *bones) {
    const spi_scene *scene = poses->keys.scene;
    const spi_skeleton *skeleton = &bones->clip.skeleton;
    json_t *taken = json_object();
    bool listed = true;
    for (size_t i = 0; listed && i < skeleton->bone_count; i++) {
        listed = take_name(taken, skeleton->names[i]);
    }
    for (int i = 0; listed && i < scene->node_count; i++) {
        if (spi_scene_is_bone(bones, i)) {
            listed = add_node(poses, skeleton->names[bones->carriers[i]], i);
        } else if (*scene->nodes[i].name) {
            listed = add_other_node(poses, taken, i);
        }
    }
    json_decref(taken);
    return listed;
}

static int take_of(const spi_exact_poses *poses) {
    return (int)(poses->clip - poses->file.clips);
}

static bool open_scene(spi_exact_poses *poses, spi_error *error) {
    const spi_scene *scene = poses->keys.scene;
    size_t count = (size_t)scene->node_count;
    poses->last_time = scene->takes[take_of(poses)].last;
    poses->nodes = spi_allocate_zeroed(NULL, count, sizeof *poses->nodes);
    poses->placements = spi_allocate_zeroed(NULL, count, sizeof *poses->placements);
    spi_scene_bones bones;
    bool opened =
        spi_scene_bones_find(&bones, scene, poses->keys.format, error) &&
        ((poses->nodes && poses->placements && list_nodes(poses, &bones)) || refuse_memory(error));
    spi_scene_bones_free(&bones);
    return opened;
}

static bool open_frames(spi_exact_poses *poses, spi_error *error) {
    const spi_skeleton *skeleton = &poses->clip->skeleton;
    poses->last_time = (double)(poses->clip->frame_count - 1) * poses->clip->frame_time;
    poses->nodes = spi_allocate_zeroed(NULL, skeleton->bone_count, sizeof *poses->nodes);
    poses->blend = spi_allocate_zeroed(NULL, skeleton->bone_count, sizeof *poses->blend);
    bool opened = poses->nodes && poses->blend;
    for (size_t i = 0; opened && i < skeleton->bone_count; i++) {
        opened = add_node(poses, skeleton->names[i], (int)i);
    }
    return opened || refuse_memory(error);
}

bool spi_exact_poses_open(spi_exact_poses *poses, const char *path, const char *clip,
                          spi_error *error) {
    *poses = (spi_exact_poses){0};
    if (!spi_clip_file_load_keys(path, &poses->file, &poses->keys, error)) {
        return false;
    }
    if (poses->file.clip_count == 0) {
        return spi_fail(error, "%s: it has no animation; export it with its clips", path);
    }
    poses->clip = spi_clip_file_choose(&poses->file, clip, error);
    if (poses->clip && (poses->keys.scene ? open_scene(poses, error) : open_frames(poses, error))) {
        return true;
    }
    spi_error_locate(error, "%s", path);
    return false;
}

static spi_bone_transform in_parent(const spi_clip *clip, size_t frame, size_t bone) {
    const spi_bone_transform *bones = spi_clip_frame(clip, frame);
    int parent = clip->skeleton.parents[bone];
    if (parent == SPI_CLIP_NO_PARENT) {
        return bones[bone];
    }
    versors back = glms_quat_conjugate(spi_rotation_of(&bones[parent]));
    vec3s offset = glms_vec3_sub(spi_position_of(&bones[bone]), spi_position_of(&bones[parent]));
    return spi_transform_of(glms_quat_rotatev(back, offset),
                            glms_quat_mul(back, spi_rotation_of(&bones[bone])));
}

/* By the shorter way, which cglm's slerp alone misses between nearly opposite quaternions. */
static versors turn_between(versors from, versors to, float share) {
    if (glms_quat_dot(from, to) < 0) {
        glm_vec4_negate(to.raw);
    }
    return glms_quat_normalize(glms_quat_slerp(from, to, share));
}

/* Between two frames each joint turns, so that bones keep their lengths. */
static void blend_frames(spi_exact_poses *poses, double time) {
    const spi_clip *clip = poses->clip;
    double place = fmin(time / clip->frame_time, (double)(clip->frame_count - 1));
    size_t frame = (size_t)place;
    float share = (float)(place - floor(place));
    size_t next = frame + 1 < clip->frame_count ? frame + 1 : frame;
    for (size_t bone = 0; bone < poses->node_count; bone++) {
        spi_bone_transform from = in_parent(clip, frame, bone);
        spi_bone_transform to = in_parent(clip, next, bone);
        versors turn = turn_between(spi_rotation_of(&from), spi_rotation_of(&to), share);
        poses->blend[bone] = spi_transform_of(
            glms_vec3_lerp(spi_position_of(&from), spi_position_of(&to), share), turn);
    }
    spi_clip_compose_frame(&(spi_clip){.skeleton = clip->skeleton, .transforms = poses->blend}, 0);
}

bool spi_exact_poses_seek(spi_exact_poses *poses, double time, spi_error *error) {
    const spi_scene *scene = poses->keys.scene;
    if (scene) {
        scene->pose(scene, take_of(poses), time, poses->placements);
    } else {
        blend_frames(poses, time);
    }
    for (size_t i = 0; i < poses->node_count; i++) {
        spi_posed_node *node = &poses->nodes[i];
        for (int axis = 0; axis < 3; axis++) {
            node->position[axis] = scene ? poses->placements[node->index].position[axis]
                                         : poses->blend[node->index].position[axis];
            if (!isfinite(node->position[axis])) {
                return spi_fail(error,
                                "at %.3f s, the place of \"%s\" is not finite; mend its keys", time,
                                node->name);
            }
        }
    }
    return true;
}

void spi_exact_poses_close(spi_exact_poses *poses) {
    for (size_t i = 0; i < poses->node_count; i++) {
        spi_release(NULL, poses->nodes[i].name);
    }
    spi_release(NULL, poses->nodes);
    spi_release(NULL, poses->placements);
    spi_release(NULL, poses->blend);
    spi_clip_keys_free(&poses->keys);
    spi_clip_file_free(&poses->file);
    *poses = (spi_exact_poses){0};
}
