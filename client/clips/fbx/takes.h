/* Stacks of layers as a scene's takes: which curves move which nodes. */
#ifndef SPI_CLIPS_FBX_TAKES_H
#define SPI_CLIPS_FBX_TAKES_H

#include "client/clips/fbx/layer.h"
#include "client/clips/fbx/nodes.h"

typedef struct spi_fbx_stack {
    spi_fbx_layer *layers; /* from the bottom up; one that is muted has no tracks */
    size_t layer_count;
    double origin; /* the time on its curves that is the take's 0 */
} spi_fbx_stack;

/* They last as long as the scene. */
typedef struct spi_fbx_takes {
    spi_take *takes;
    spi_fbx_stack *stacks; /* of each take */
    int count;
} spi_fbx_takes;

/* Reads those that have a key for a node, and marks such nodes as animated. */
bool spi_fbx_read_takes(spi_fbx_reader *reader, spi_fbx_tree *tree, spi_fbx_takes *takes);

#endif
