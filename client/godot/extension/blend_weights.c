#include "client/godot/extension/blend_weights.h"

/* Of segments that pass equally near, the shortest is the one that is blended along. */
#define PREFER_SHORT 0.001f

static size_t nearest_input(const spi_gd_node *node, spi_gd_vector position) {
    size_t nearest = 0;
    float least = INFINITY;
    for (size_t i = 0; i < node->input_count; i++) {
        spi_gd_vector to = spi_gd_subtract(position, node->inputs[i].point);
        if (spi_gd_dot(to, to) < least) {
            least = spi_gd_dot(to, to);
            nearest = i;
        }
    }
    return nearest;
}

spi_gd_blend spi_gd_blend_at(const spi_gd_node *node, spi_gd_vector position) {
    size_t nearest = nearest_input(node, position);
    spi_gd_blend blend = {nearest, nearest, 0};
    if (node->discrete) {
        return blend;
    }
    spi_gd_vector from = node->inputs[nearest].point;
    spi_gd_vector to = spi_gd_subtract(position, from);
    float least = INFINITY;
    for (size_t i = 0; i < node->input_count; i++) {
        spi_gd_vector along = spi_gd_subtract(node->inputs[i].point, from);
        if (spi_gd_dot(to, along) <= 0) {
            continue;
        }
        float weight = spi_gd_dot(to, along) / spi_gd_dot(along, along);
        float miss = spi_gd_length(spi_gd_subtract(to, spi_gd_times(along, weight))) +
                     PREFER_SHORT * spi_gd_length(along);
        if (miss < least) {
            least = miss;
            blend = (spi_gd_blend){nearest, i, weight};
        }
    }
    return blend;
}
