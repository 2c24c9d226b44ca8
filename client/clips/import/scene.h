/* An imported scene's nodes in a flat list, and which of them are bones. */
#ifndef SPI_CLIPS_SCENE_H
#define SPI_CLIPS_SCENE_H

#include <assimp/scene.h>

#include "client/clips/clip.h"
#include "client/clips/import/gltf.h"

enum {
    SPI_SCENE_MAX_NODES = 16384,
    SPI_SCENE_NONE = -1,
};

typedef struct spi_scene_node {
    const struct aiNode *source;
    int parent; /* comes before it, or is SPI_SCENE_NONE */
    bool is_bone;
} spi_scene_node;

typedef struct spi_scene {
    const struct aiScene *source; /* borrowed */
    const spi_gltf *gltf;         /* borrowed; NULL for FBX */
    spi_scene_node *nodes;
    int node_count;
} spi_scene;

/* The bones are the skins' joints or, with no skin, the animated nodes and all below them. Close
 * `scene` even on failure. */
bool spi_scene_open(spi_scene *scene, const struct aiScene *source, const spi_gltf *gltf,
                    spi_error *error);

void spi_scene_close(spi_scene *scene);

/* The first node that assimp calls `name`, or SPI_SCENE_NONE. */
int spi_scene_find(const spi_scene *scene, const struct aiString *name);

/* Adds the bones to an empty clip, in the order of the nodes. A name that repeats is numbered. */
bool spi_scene_add_bones(const spi_scene *scene, spi_clip *clip, spi_error *error);

#endif
