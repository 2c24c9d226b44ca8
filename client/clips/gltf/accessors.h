/* A glTF's accessors as plain numbers, whatever their component type, stride or sparseness. */
#ifndef SPI_CLIPS_GLTF_ACCESSORS_H
#define SPI_CLIPS_GLTF_ACCESSORS_H

#include "client/clips/gltf/buffers.h"

enum {
    SPI_GLTF_MAX_NUMBERS = 1 << 26 /* in all of a file's keys */
};

typedef struct spi_gltf_array {
    double *numbers; /* element after element */
    size_t count;    /* of elements; at least 1 */
    size_t width;    /* numbers in each */
    bool ascends;    /* the numbers are finite, and none is less than the one before */
} spi_gltf_array;

/* The accessors that have been decoded, each once however many samplers share it. Zero is empty. */
typedef struct spi_gltf_arrays {
    spi_gltf_array *items; /* by the accessor's index */
    size_t count;
    size_t number_count;
} spi_gltf_arrays;

/* An accessor of scalars or vectors, which lasts as long as `arrays`; or NULL. */
const spi_gltf_array *spi_gltf_decode(spi_gltf_arrays *arrays, spi_gltf_buffers *buffers,
                                      size_t index, spi_error *error);

void spi_gltf_arrays_free(spi_gltf_arrays *arrays);

/* Whether an accessor of positions states their least and greatest corner, which it then gives. */
bool spi_gltf_bounds(const json_t *accessor, double corners[2][3]);

#endif
