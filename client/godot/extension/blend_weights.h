/* The weights of a blend's inputs, which the engine does not tell. */
#ifndef SPI_GODOT_BLEND_WEIGHTS_H
#define SPI_GODOT_BLEND_WEIGHTS_H

#include "client/godot/extension/tree_graph.h"

/* The inputs that have any weight, some perhaps twice. */
typedef struct spi_gd_blend {
    size_t nearest;
    size_t inputs[3];
    float weights[3];
} spi_gd_blend;

/* The node has an input. */
spi_gd_blend spi_gd_blend_at(const spi_gd_node *node, spi_gd_vector position);

static inline float spi_gd_blend_weight(const spi_gd_blend *blend, size_t input) {
    float weight = 0;
    for (int i = 0; i < 3; i++) {
        weight += blend->inputs[i] == input ? blend->weights[i] : 0;
    }
    return weight;
}

#endif
