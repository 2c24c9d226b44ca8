/* A layer of a take, and how it blends with the layers below it. */
#ifndef SPI_CLIPS_FBX_LAYER_H
#define SPI_CLIPS_FBX_LAYER_H

#include "client/clips/fbx/curve.h"
#include "client/clips/fbx/transform.h"

/* One number of a property. */
typedef struct spi_fbx_channel {
    const spi_fbx_curve *curve; /* which has keys; or NULL, and then: */
    double value;               /* NAN if the layer says nothing of it */
} spi_fbx_channel;

/* What a layer does to one term of one node. */
typedef struct spi_fbx_track {
    int node;
    spi_fbx_term term;
    const spi_fbx_channel *channels; /* x, y and z */
    struct spi_fbx_track *next;
} spi_fbx_track;

/* Numbered as in the file. */
typedef enum spi_fbx_blend {
    SPI_FBX_ADD,
    SPI_FBX_OVERRIDE,    /* whatever its weight */
    SPI_FBX_PASSTHROUGH, /* overrides as far as its weight goes */
    SPI_FBX_BLEND_COUNT
} spi_fbx_blend;

typedef struct spi_fbx_layer {
    spi_fbx_track *tracks;
    size_t track_count;
    spi_fbx_channel weight; /* in percent */
    spi_fbx_blend blend;
    bool adds_angles; /* one by one, instead of composing rotations */
    bool adds_scales; /* instead of multiplying them */
    bool is_muted;
} spi_fbx_layer;

/* Overwrites what a layer, or the template of layers, sets. */
void spi_fbx_read_layer_settings(const spi_fbx_record *record, spi_fbx_layer *layer);

/* Blends it into the transforms of all nodes. */
void spi_fbx_apply_layer(const spi_fbx_layer *layer, double time, spi_fbx_transform *transforms);

#endif
