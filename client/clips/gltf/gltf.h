/* A glTF's scene with its keys, and the steps that fill it in. Whatever a step has allocated is
 * freed when the scene is closed, also after a failure. */
#ifndef SPI_CLIPS_GLTF_GLTF_H
#define SPI_CLIPS_GLTF_GLTF_H

#include "client/clips/gltf/curve.h"
#include "client/clips/gltf/transform.h"

typedef enum spi_gltf_property {
    SPI_GLTF_TRANSLATION,
    SPI_GLTF_ROTATION,
    SPI_GLTF_SCALE,
    SPI_GLTF_PROPERTY_COUNT
} spi_gltf_property;

typedef struct spi_gltf_channel {
    int node;
    size_t index; /* in its animation */
    spi_gltf_property property;
    spi_gltf_curve curve;
} spi_gltf_channel;

typedef struct spi_gltf_animation {
    spi_gltf_channel *channels; /* in the order of their nodes */
    size_t channel_count;
} spi_gltf_animation;

typedef struct spi_gltf {
    spi_scene scene;
    json_t *names; /* holds the strings that the nodes and the takes point to */

    /* Every node of the file, with those of its default scene first. */
    spi_node *nodes;
    spi_gltf_transform *rest;
    int *places; /* in those two, by the file's index */
    int node_count;
    int shown_count; /* in the default scene */

    spi_take *takes;
    spi_gltf_animation *animations; /* one for each take */
    spi_gltf_arrays arrays;
} spi_gltf;

/* In this order. */
bool spi_gltf_order_nodes(spi_gltf *gltf, const spi_gltf_document *document, spi_error *error);
bool spi_gltf_describe_nodes(spi_gltf *gltf, const spi_gltf_document *document, spi_error *error);
bool spi_gltf_read_animations(spi_gltf *gltf, spi_gltf_buffers *buffers, spi_error *error);

/* The name of a node or an animation, to last as long as the scene; NULL if memory runs out. */
static inline const char *spi_gltf_keep_name(spi_gltf *gltf, const json_t *object) {
    json_t *name = json_object_get(object, "name");
    return !name || json_array_append(gltf->names, name) == 0 ? spi_gltf_text(object, "name")
                                                              : NULL;
}

#endif
