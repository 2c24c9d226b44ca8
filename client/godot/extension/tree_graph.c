#include "client/godot/extension/tree_graph.h"

#include "base/memory.h"

static spi_gd_timeline timeline_of(const spi_gd_variant *source) {
    spi_gd_timeline timeline = {.backward = spi_gd_bool_at(source, "play_mode")};
    if (spi_gd_bool_at(source, "use_custom_timeline")) {
        timeline.length = spi_gd_number_at(source, "timeline_length");
        timeline.offset = spi_gd_number_at(source, "start_offset");
        timeline.loop_mode = (int)spi_gd_number_at(source, "loop_mode");
        timeline.stretches = spi_gd_bool_at(source, "stretch_time_scale");
    }
    return timeline;
}

static void read_corner(const spi_gd_variant *corner, void *item) {
    *(size_t *)item = (size_t)spi_gd_to_number(corner);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the engine itself goes in each frame */
bool spi_gd_node_read(spi_gd_node *node, const spi_gd_variant *layout, size_t *head_count) {
    node->kind = (spi_gd_node_kind)spi_gd_number_at(layout, "kind");
    node->parameters[0] = spi_gd_name_at(layout, "first");
    node->parameters[1] = spi_gd_name_at(layout, "second");
    node->state = spi_gd_name_at(layout, "state");
    node->point = spi_gd_vector_at(layout, "point");
    node->fade_in = spi_gd_float_at(layout, "fade_in");
    node->fade_out = spi_gd_float_at(layout, "fade_out");
    node->layers = spi_gd_bool_at(layout, "layers");
    node->takes_legs = spi_gd_bool_at(layout, "takes_legs");
    node->discrete = spi_gd_bool_at(layout, "discrete");
    node->source = spi_gd_at(layout, "source");
    node->timeline = timeline_of(&node->source);
    node->corners =
        spi_gd_list_at(layout, "corners", sizeof *node->corners, read_corner, &node->corner_count);
    node->first_head = *head_count;
    *head_count += node->kind == SPI_GD_NODE_CLIP;

    spi_gd_variant inputs = spi_gd_at(layout, "inputs");
    size_t count = spi_gd_size(&inputs);
    node->inputs = spi_allocate_zeroed(NULL, count, sizeof *node);
    bool whole = node->inputs && node->corners;
    while (whole && node->input_count < count) {
        spi_gd_variant input = spi_gd_item(&inputs, node->input_count);
        whole = spi_gd_node_read(&node->inputs[node->input_count++], &input, head_count);
        spi_gd_free(&input);
    }
    spi_gd_free(&inputs);
    node->end_head = *head_count;
    return whole;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
void spi_gd_node_free(spi_gd_node *node) {
    for (size_t i = 0; i < node->input_count; i++) {
        spi_gd_node_free(&node->inputs[i]);
    }
    spi_release(NULL, node->inputs);
    spi_release(NULL, node->corners);
    spi_gd_name_free(&node->parameters[0]);
    spi_gd_name_free(&node->parameters[1]);
    spi_gd_name_free(&node->state);
    spi_gd_free(&node->source);
}
