/* The weights of a blend's inputs, which the engine does not tell. */
#ifndef SPI_GODOT_BLEND_WEIGHTS_H
#define SPI_GODOT_BLEND_WEIGHTS_H

#include "client/godot/extension/tree_graph.h"

/* The two inputs that count most. That is exact along a line, and near enough in a plane. */
typedef struct spi_gd_blend {
    size_t nearest;
    size_t other; /* the same, if one input has it all */
    float others_weight;
} spi_gd_blend;

/* The node has an input. */
spi_gd_blend spi_gd_blend_at(const spi_gd_node *node, spi_gd_vector position);

static inline float spi_gd_blend_weight(const spi_gd_blend *blend, size_t input) {
    if (input == blend->nearest) {
        return 1 - blend->others_weight;
    }
    return input == blend->other ? blend->others_weight : 0;
}

#endif
