#include "client/clips/gltf/gltf.h"

static double *part_of(spi_gltf_transform *transform, spi_gltf_property property) {
    if (property == SPI_GLTF_SCALE) {
        return transform->scale;
    }
    return property == SPI_GLTF_ROTATION ? transform->placement.turn
                                         : transform->placement.position;
}

static void pose(const spi_scene *self, int take, double time, spi_placement *placements) {
    const spi_gltf *gltf = (const spi_gltf *)self;
    spi_gltf_animation animation =
        take == SPI_SCENE_AT_REST ? (spi_gltf_animation){0} : gltf->animations[take];
    size_t next = 0;
    for (int node = 0; node < self->node_count; node++) {
        spi_gltf_transform local = gltf->rest[node];
        size_t first = next;
        for (; next < animation.channel_count && animation.channels[next].node == node; next++) {
            const spi_gltf_channel *channel = &animation.channels[next];
            spi_gltf_curve_at(&channel->curve, time, part_of(&local, channel->property));
        }
        if (next > first) {
            spi_gltf_transform_settle(&local);
        }
        int parent = self->nodes[node].parent;
        placements[node] = parent == SPI_SCENE_NO_PARENT
                               ? local.placement
                               : spi_gltf_place(&placements[parent], &local.placement);
    }
}

static void close_gltf(spi_scene *self) {
    spi_gltf *gltf = (spi_gltf *)self;
    for (int i = 0; i < self->take_count; i++) {
        spi_release(NULL, gltf->animations[i].channels);
    }
    spi_gltf_arrays_free(&gltf->arrays);
    spi_release(NULL, gltf->animations);
    spi_release(NULL, gltf->takes);
    spi_release(NULL, gltf->places);
    spi_release(NULL, gltf->rest);
    spi_release(NULL, gltf->nodes);
    json_decref(gltf->names);
    spi_release(NULL, gltf);
}

/* The default scene is enough, unless a take moves nothing of it. */
static int count_needed_nodes(const spi_gltf *gltf) {
    for (int i = 0; i < gltf->scene.take_count; i++) {
        if (gltf->animations[i].channels[0].node >= gltf->shown_count) {
            return gltf->node_count;
        }
    }
    return gltf->shown_count > 0 ? gltf->shown_count : gltf->node_count;
}

spi_scene *spi_gltf_read(const char *path, const uint8_t *bytes, size_t size, spi_error *error) {
    spi_gltf *gltf = spi_allocate_zeroed(NULL, 1, sizeof *gltf);
    if (!gltf) {
        spi_fail(error, "there is no memory for the scene");
        return NULL;
    }
    gltf->names = json_array();
    spi_gltf_document document;
    spi_gltf_buffers buffers = {0};
    bool read = spi_gltf_document_open(&document, (spi_gltf_bytes){bytes, size}, error) &&
                spi_gltf_order_nodes(gltf, &document, error) &&
                spi_gltf_describe_nodes(gltf, &document, error) &&
                spi_gltf_buffers_open(&buffers, &document, path, error) &&
                spi_gltf_read_animations(gltf, &buffers, error);
    spi_gltf_buffers_close(&buffers);
    spi_gltf_document_close(&document);
    if (!read) {
        close_gltf(&gltf->scene);
        return NULL;
    }
    gltf->scene = (spi_scene){
        .nodes = gltf->nodes,
        .node_count = count_needed_nodes(gltf),
        .takes = gltf->takes,
        .take_count = gltf->scene.take_count,
        .body = {.has_up = true, .up = 1, .meters_per_unit = 1},
        .pose = pose,
        .close = close_gltf,
    };
    return &gltf->scene;
}
