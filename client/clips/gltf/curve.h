/* The value of a glTF sampler at any time, by the specification's three interpolations. */
#ifndef SPI_CLIPS_GLTF_CURVE_H
#define SPI_CLIPS_GLTF_CURVE_H

#include "client/clips/gltf/accessors.h"

typedef enum spi_gltf_interpolation {
    SPI_GLTF_LINEAR,
    SPI_GLTF_STEP,
    SPI_GLTF_CUBIC, /* each key has three values: the slope before it, its own, the slope after */
} spi_gltf_interpolation;

typedef struct spi_gltf_curve {
    const spi_gltf_array *times;  /* they ascend */
    const spi_gltf_array *values; /* 3 wide, or 4 for a rotation */
    spi_gltf_interpolation interpolation;
} spi_gltf_curve;

/* The first and last keys hold beyond the ends. A rotation comes out at any length. */
void spi_gltf_curve_at(const spi_gltf_curve *curve, double time, double *value);

#endif
