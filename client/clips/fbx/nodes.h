/* The tree of models as a scene's nodes. */
#ifndef SPI_CLIPS_FBX_NODES_H
#define SPI_CLIPS_FBX_NODES_H

#include "client/clips/fbx/reader.h"
#include "client/clips/fbx/transform.h"

/* It lasts as long as the scene. */
typedef struct spi_fbx_tree {
    spi_node *nodes;
    spi_fbx_transform *rest; /* of each node */
    int count;
} spi_fbx_tree;

/* Leaves in the `made` of each model in the tree a pointer to its node. */
bool spi_fbx_read_nodes(spi_fbx_reader *reader, spi_fbx_tree *tree);

#endif
