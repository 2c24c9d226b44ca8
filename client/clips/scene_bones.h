/* Which of a scene's nodes are bones, and what they are called. Stored profiles hold these names,
 * so the rules must not change. */
#ifndef SPI_CLIPS_SCENE_BONES_H
#define SPI_CLIPS_SCENE_BONES_H

#include "client/clips/scene.h"

typedef enum spi_scene_format {
    SPI_SCENE_GLTF,
    SPI_SCENE_FBX,
} spi_scene_format;

typedef struct spi_scene_bones {
    spi_clip clip; /* it has only a skeleton, whose bones are in the order of their nodes */
    int *nodes;    /* for each bone */
    int *carriers; /* for each node: the nearest bone at or above it, or SPI_CLIP_NO_PARENT */
} spi_scene_bones;

/* The bones are the skins' joints or, with no skin, the animated nodes and all below them. There
 * may be none. Free `bones` even on failure. */
bool spi_scene_bones_find(spi_scene_bones *bones, const spi_scene *scene, spi_scene_format format,
                          spi_error *error);

void spi_scene_bones_free(spi_scene_bones *bones);

static inline bool spi_scene_is_bone(const spi_scene_bones *bones, int node) {
    int carrier = bones->carriers[node];
    return carrier != SPI_CLIP_NO_PARENT && bones->nodes[carrier] == node;
}

#endif
