#include "client/godot/extension/blend_weights.h"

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

/* Blends along the edge from `a` to `b`, and returns the distance from it. */
static float along_edge(const spi_gd_node *node, size_t a, size_t b, spi_gd_vector position,
                        spi_gd_blend *blend) {
    spi_gd_vector to = spi_gd_subtract(position, node->inputs[a].point);
    spi_gd_vector edge = spi_gd_subtract(node->inputs[b].point, node->inputs[a].point);
    float share = fminf(fmaxf(spi_gd_dot(to, edge) / spi_gd_dot(edge, edge), 0), 1);
    *blend = (spi_gd_blend){.inputs = {a, b, b}, .weights = {1 - share, share}};
    return spi_gd_length(spi_gd_subtract(to, spi_gd_times(edge, share)));
}

/* Between the nearest input and its neighbour on the other side, if it has one. */
static spi_gd_blend on_line(const spi_gd_node *node, size_t nearest, spi_gd_vector position) {
    spi_gd_blend blend = {.inputs = {nearest}, .weights = {1}};
    float from = node->inputs[nearest].point.x;
    float least = INFINITY;
    for (size_t i = 0; i < node->input_count; i++) {
        float span = node->inputs[i].point.x - from;
        if (span * (position.x - from) > 0 && fabsf(span) < least) {
            least = fabsf(span);
            along_edge(node, nearest, i, position, &blend);
        }
    }
    return blend;
}

/* Returns whether the position is in the triangle. Each corner weighs as the area opposite it. */
static bool in_triangle(const spi_gd_node *node, const size_t corners[3], spi_gd_vector position,
                        spi_gd_blend *blend) {
    float areas[3];
    for (int i = 0; i < 3; i++) {
        areas[i] = spi_gd_cross(spi_gd_subtract(node->inputs[corners[(i + 1) % 3]].point, position),
                                spi_gd_subtract(node->inputs[corners[(i + 2) % 3]].point, position))
                       .z;
    }
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        blend->inputs[i] = corners[i];
        blend->weights[i] = areas[i] / (areas[0] + areas[1] + areas[2]);
        inside = inside && blend->weights[i] >= 0;
    }
    return inside;
}

/* In the triangle that holds it, or else on the nearest edge. */
static spi_gd_blend in_plane(const spi_gd_node *node, spi_gd_vector position) {
    spi_gd_blend blend = {0};
    for (size_t first = 0; first < node->corner_count; first += 3) {
        if (in_triangle(node, &node->corners[first], position, &blend)) {
            return blend;
        }
    }
    spi_gd_blend best = {0};
    float least = INFINITY;
    for (size_t i = 0; i < node->corner_count; i++) {
        size_t next = i - i % 3 + (i + 1) % 3;
        float distance = along_edge(node, node->corners[i], node->corners[next], position, &blend);
        if (distance < least) {
            least = distance;
            best = blend;
        }
    }
    return best;
}

spi_gd_blend spi_gd_blend_at(const spi_gd_node *node, spi_gd_vector position) {
    size_t nearest = nearest_input(node, position);
    spi_gd_blend blend = {.inputs = {nearest}, .weights = {1}};
    if (!node->discrete) {
        blend =
            node->corner_count > 0 ? in_plane(node, position) : on_line(node, nearest, position);
    }
    blend.nearest = nearest;
    return blend;
}
