/* A glTF node's transform in its parent. It is in doubles, which cglm lacks. */
#ifndef SPI_CLIPS_GLTF_TRANSFORM_H
#define SPI_CLIPS_GLTF_TRANSFORM_H

#include "client/clips/scene.h"

typedef struct spi_gltf_transform {
    spi_placement placement; /* its `position` and `turn` are the translation and the rotation */
    double scale[3];
} spi_gltf_transform;

/* Makes the turn a unit one, and the axes those of the turn and the scale. */
void spi_gltf_transform_settle(spi_gltf_transform *transform);

/* From 16 numbers, column after column. A mirror gives three negative scales. */
spi_gltf_transform spi_gltf_transform_of_matrix(const double *matrix);

/* Where `child`, which is given in its parent's space, is in the world. */
spi_placement spi_gltf_place(const spi_placement *parent, const spi_placement *child);

#endif
