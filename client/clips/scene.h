/* What a glTF or an FBX holds, whatever the format: a tree of nodes, and takes that move them. Each
 * reader fills one in, and keeps its keys in their own form behind `pose`. */
#ifndef SPI_CLIPS_NODE_SCENE_H
#define SPI_CLIPS_NODE_SCENE_H

#include <stdint.h>

#include "client/clips/motion/clip.h"
#include "client/clips/turn.h"

enum {
    SPI_SCENE_MAX_NODES = 16384,
    SPI_SCENE_MAX_TAKES = 4096,
    SPI_SCENE_NO_PARENT = -1,
    SPI_SCENE_AT_REST = -1, /* in place of a take */
};

typedef struct spi_node {
    const char *name; /* the file's bytes; it may be empty, or another's too */
    int parent;       /* which comes before it, or SPI_SCENE_NO_PARENT */
    bool is_joint;    /* of a skin, or the file calls it a bone */
    bool is_animated; /* in some take */
    bool has_mesh;
    bool has_box;    /* its mesh is not skinned, and lies within `box` */
    float box[2][3]; /* the least and the greatest corner, in the node's own space */
} spi_node;

/* One animation. Its times are seconds from the start of an FBX take, or from a glTF's own 0. */
typedef struct spi_take {
    const char *name; /* the file's bytes; it may be empty, or another's too */
    double first;     /* at which it begins to move; not below 0 */
    double last;
    double overrun;          /* seconds by which it lasts beyond its last key */
    const double *key_times; /* of some or all of its keys, in any order, to lay frames on */
    size_t key_time_count;
    size_t blend_count; /* properties that its upper layers move; each costs as much as a node */
} spi_take;

/* A node in the file's world space, units and axes. */
typedef struct spi_placement {
    double axes[3][3]; /* where its own x, y and z go, with their scale */
    double position[3];
    double turn[4]; /* xyzw, of unit length: its rotation, whatever the scales */
} spi_placement;

typedef struct spi_scene spi_scene;
struct spi_scene {
    const spi_node *nodes; /* depth first, and children in the file's order */
    int node_count;
    const spi_take *takes; /* those that move a node */
    int take_count;
    spi_clip_body body; /* the up axis and the units that the file declares */

    /* Places every node at any time of a take. Numbers that overflow come out as they are. */
    void (*pose)(const spi_scene *self, int take, double time, spi_placement *placements);

    /* Frees it, and all that it points to. */
    void (*close)(spi_scene *self);
};

/* Each returns NULL on failure. The scene borrows nothing. `path` is where a glTF's external
 * buffers are looked for. */
spi_scene *spi_gltf_read(const char *path, const uint8_t *bytes, size_t size, spi_error *error);
spi_scene *spi_fbx_read(const uint8_t *bytes, size_t size, spi_error *error);

#endif
