#include "client/clips/scene_bones.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/clips/scene_names.h"

/* Below a skin's bones, a mesh is a thing that is carried. With no skin, it is a limb. */
static void mark_descendants(const spi_scene *scene, bool with_meshes, bool *is_bone) {
    for (int i = 0; i < scene->node_count; i++) {
        const spi_node *node = &scene->nodes[i];
        is_bone[i] |= node->parent != SPI_SCENE_NO_PARENT && is_bone[node->parent] &&
                      (with_meshes || !node->has_mesh);
    }
}

static void mark_bones(const spi_scene *scene, spi_scene_format format, bool *is_bone) {
    bool has_joints = false;
    bool has_skinned_mesh = false;
    for (int i = 0; i < scene->node_count; i++) {
        has_joints |= scene->nodes[i].is_joint;
        has_skinned_mesh |= scene->nodes[i].has_mesh && !scene->nodes[i].has_box;
    }
    /* An FBX has joints with or without a skin, and may leave out those that move no vertex. */
    bool has_skin = has_joints && (format == SPI_SCENE_GLTF || has_skinned_mesh);
    for (int i = 0; i < scene->node_count; i++) {
        is_bone[i] = has_skin ? scene->nodes[i].is_joint : scene->nodes[i].is_animated;
    }
    if (!has_skin || format == SPI_SCENE_FBX) {
        mark_descendants(scene, !has_skin, is_bone);
    }
}

static bool is_taken(const spi_skeleton *skeleton, const char *name) {
    for (size_t i = 0; i < skeleton->bone_count; i++) {
        if (spi_text_equal_caseless(skeleton->names[i], name)) {
            return true;
        }
    }
    return false;
}

/* A name that repeats, in any case, gets the bone's index. */
static bool add_bone(spi_clip *clip, const char *name, int parent, spi_error *error) {
    char numbered[SPI_CLIP_MAX_NAME_SIZE + 1];
    if (is_taken(&clip->skeleton, name)) {
        snprintf(numbered, sizeof numbered, "%.240s.%03d", name, (int)clip->skeleton.bone_count);
        name = numbered;
    }
    return spi_clip_add_bone(clip, name, strlen(name), parent, error);
}

static bool add_bones(spi_scene_bones *bones, const spi_scene *scene, const bool *is_bone,
                      const spi_node_name *names, spi_error *error) {
    for (int i = 0; i < scene->node_count; i++) {
        const spi_node *node = &scene->nodes[i];
        int above = node->parent == SPI_SCENE_NO_PARENT ? SPI_CLIP_NO_PARENT
                                                        : bones->carriers[node->parent];
        bones->carriers[i] = is_bone[i] ? (int)bones->clip.skeleton.bone_count : above;
        if (!is_bone[i]) {
            continue;
        }
        bones->nodes[bones->carriers[i]] = i;
        if (!add_bone(&bones->clip, names ? names[i].text : node->name, above, error)) {
            return false;
        }
    }
    return true;
}

bool spi_scene_bones_find(spi_scene_bones *bones, const spi_scene *scene, spi_scene_format format,
                          spi_error *error) {
    size_t count = (size_t)scene->node_count;
    *bones = (spi_scene_bones){.nodes = spi_allocate_zeroed(NULL, count, sizeof(int)),
                               .carriers = spi_allocate_zeroed(NULL, count, sizeof(int))};
    spi_node_name *names = format == SPI_SCENE_FBX ? spi_scene_unique_names(scene) : NULL;
    bool is_bone[SPI_SCENE_MAX_NODES];
    mark_bones(scene, format, is_bone);
    bool found = bones->nodes && bones->carriers && (names || format != SPI_SCENE_FBX)
                     ? add_bones(bones, scene, is_bone, names, error)
                     : spi_fail(error, "there is no memory for the skeleton");
    spi_release(NULL, names);
    return found;
}

void spi_scene_bones_free(spi_scene_bones *bones) {
    spi_clip_free(&bones->clip);
    spi_release(NULL, bones->nodes);
    spi_release(NULL, bones->carriers);
    *bones = (spi_scene_bones){0};
}
