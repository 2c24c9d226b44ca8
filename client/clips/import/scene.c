#include "client/clips/import/scene.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* Depth first, as files list them. The nodes that wait are stacked at the list's far end. */
static bool flatten(spi_scene *scene, spi_error *error) {
    int top = SPI_SCENE_MAX_NODES;
    scene->nodes[--top] = (spi_scene_node){scene->source->mRootNode, SPI_SCENE_NONE, false};
    while (top < SPI_SCENE_MAX_NODES) {
        int index = scene->node_count++;
        scene->nodes[index] = scene->nodes[top++];
        const struct aiNode *node = scene->nodes[index].source;
        if (node->mNumChildren > (unsigned)(top - scene->node_count)) {
            return spi_fail(error, "the scene is over the limit of %d nodes", SPI_SCENE_MAX_NODES);
        }
        for (unsigned i = node->mNumChildren; i-- > 0;) {
            scene->nodes[--top] = (spi_scene_node){node->mChildren[i], index, false};
        }
    }
    return true;
}

int spi_scene_find(const spi_scene *scene, const struct aiString *name) {
    for (int i = 0; i < scene->node_count; i++) {
        if (strcmp(scene->nodes[i].source->mName.data, name->data) == 0) {
            return i;
        }
    }
    return SPI_SCENE_NONE;
}

static bool mark(spi_scene *scene, const struct aiString *name) {
    int node = spi_scene_find(scene, name);
    if (node != SPI_SCENE_NONE) {
        scene->nodes[node].is_bone = true;
    }
    return node != SPI_SCENE_NONE;
}

/* Below a skin's bones, a mesh is a thing that is carried. With no skin, it is a limb. */
static void mark_descendants(spi_scene *scene, bool with_meshes) {
    for (int i = 1; i < scene->node_count; i++) {
        spi_scene_node *node = &scene->nodes[i];
        node->is_bone |=
            scene->nodes[node->parent].is_bone && (with_meshes || node->source->mNumMeshes == 0);
    }
}

static bool mark_gltf_joints(spi_scene *scene) {
    bool any = false;
    for (int i = 0; i < scene->node_count; i++) {
        scene->nodes[i].is_bone =
            spi_gltf_is_joint(scene->gltf, scene->nodes[i].source->mName.data);
        any |= scene->nodes[i].is_bone;
    }
    return any;
}

/* FBX skins may leave out the joints that move no vertex, such as the tips of toes. */
static bool mark_fbx_joints(spi_scene *scene) {
    bool any = false;
    for (unsigned i = 0; i < scene->source->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->source->mMeshes[i];
        for (unsigned j = 0; j < mesh->mNumBones; j++) {
            any |= mark(scene, &mesh->mBones[j]->mName);
        }
    }
    mark_descendants(scene, false);
    return any;
}

static bool mark_animated(spi_scene *scene) {
    bool any = false;
    for (unsigned i = 0; i < scene->source->mNumAnimations; i++) {
        const struct aiAnimation *animation = scene->source->mAnimations[i];
        for (unsigned j = 0; j < animation->mNumChannels; j++) {
            any |= mark(scene, &animation->mChannels[j]->mNodeName);
        }
    }
    mark_descendants(scene, true);
    return any;
}

bool spi_scene_open(spi_scene *scene, const struct aiScene *source, const spi_gltf *gltf,
                    spi_error *error) {
    *scene = (spi_scene){.source = source, .gltf = gltf};
    scene->nodes = spi_allocate_zeroed(NULL, SPI_SCENE_MAX_NODES, sizeof *scene->nodes);
    if (!scene->nodes) {
        return spi_fail(error, "there is no memory for the scene");
    }
    if (source->mRootNode && !flatten(scene, error)) {
        return false;
    }
    return (gltf ? mark_gltf_joints(scene) : mark_fbx_joints(scene)) || mark_animated(scene) ||
           spi_fail(error, "it has no skeleton and no animation of one");
}

void spi_scene_close(spi_scene *scene) {
    spi_release(NULL, scene->nodes);
    *scene = (spi_scene){0};
}

static bool is_taken(const spi_skeleton *skeleton, const char *name) {
    for (size_t i = 0; i < skeleton->bone_count; i++) {
        if (spi_text_equal_caseless(skeleton->names[i], name)) {
            return true;
        }
    }
    return false;
}

bool spi_scene_add_bones(const spi_scene *scene, spi_clip *clip, spi_error *error) {
    int nearest_bone[SPI_SCENE_MAX_NODES]; /* at or above each node */
    for (int i = 0; i < scene->node_count; i++) {
        const spi_scene_node *node = &scene->nodes[i];
        int parent =
            node->parent == SPI_SCENE_NONE ? SPI_CLIP_NO_PARENT : nearest_bone[node->parent];
        nearest_bone[i] = node->is_bone ? (int)clip->skeleton.bone_count : parent;
        if (!node->is_bone) {
            continue;
        }
        const char *name = node->source->mName.data;
        name = scene->gltf ? spi_gltf_node_name(scene->gltf, name) : name;
        char numbered[SPI_CLIP_MAX_NAME_SIZE + 1];
        if (is_taken(&clip->skeleton, name)) {
            snprintf(numbered, sizeof numbered, "%.240s.%03d", name, nearest_bone[i]);
            name = numbered;
        }
        if (!spi_clip_add_bone(clip, name, strlen(name), parent, error)) {
            return false;
        }
    }
    return true;
}
