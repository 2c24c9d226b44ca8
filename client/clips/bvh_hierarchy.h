/* The first half of a BVH text: its joints, and what each number of a frame means. */
#ifndef SPI_CLIPS_BVH_HIERARCHY_H
#define SPI_CLIPS_BVH_HIERARCHY_H

#include "client/clips/bvh_scanner.h"
#include "client/clips/clip.h"

enum {
    SPI_BVH_MAX_CHANNELS = 9 /* of one joint */
};

typedef enum spi_bvh_quantity {
    SPI_BVH_POSITION,
    SPI_BVH_ROTATION,
    SPI_BVH_SCALE,
} spi_bvh_quantity;

typedef struct spi_bvh_channel {
    spi_bvh_quantity quantity;
    int axis;
} spi_bvh_channel;

typedef struct spi_bvh_joint {
    float offset[3];
    spi_bvh_channel channels[SPI_BVH_MAX_CHANNELS];
    size_t channel_count;
} spi_bvh_joint;

/* Reads from HIERARCHY to MOTION, both included. It adds the bones to `clip`, and describes each in
 * `joints`, which are SPI_CLIP_MAX_BONES and zeroed. On failure the scanner is on the bad line. */
bool spi_bvh_read_hierarchy(spi_bvh_scanner *scanner, spi_clip *clip, spi_bvh_joint *joints,
                            spi_error *error);

#endif
