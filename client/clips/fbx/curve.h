/* One number through time. */
#ifndef SPI_CLIPS_FBX_CURVE_H
#define SPI_CLIPS_FBX_CURVE_H

#include <stddef.h>

typedef enum spi_fbx_interpolation {
    SPI_FBX_LINEAR,
    SPI_FBX_CUBIC,
    SPI_FBX_HOLD,
    SPI_FBX_HOLD_NEXT, /* the next key's value, from just after this key */
} spi_fbx_interpolation;

typedef struct spi_fbx_tangent {
    float slope;  /* a second */
    float weight; /* its reach, as a share of the time to the neighbouring key */
} spi_fbx_tangent;

typedef struct spi_fbx_key {
    double time; /* seconds */
    float value;
    spi_fbx_interpolation interpolation; /* up to the next key */
    spi_fbx_tangent in;
    spi_fbx_tangent out;
} spi_fbx_key;

/* How a curve goes on past an end, by the file's letters. With any other it holds. */
typedef enum spi_fbx_extension_kind {
    SPI_FBX_KEEP_SLOPE = 'K',
    SPI_FBX_REPEAT = 'R',
    SPI_FBX_MIRROR = 'M',
    SPI_FBX_ACCUMULATE = 'A', /* each repetition starts where the last one ended */
} spi_fbx_extension_kind;

typedef struct spi_fbx_extension {
    char kind;
    double repetitions; /* may be infinite */
} spi_fbx_extension;

typedef struct spi_fbx_curve {
    const spi_fbx_key *keys; /* in order of time */
    size_t key_count;
    spi_fbx_extension before;
    spi_fbx_extension after;
} spi_fbx_curve;

/* The curve must have a key. */
double spi_fbx_curve_at(const spi_fbx_curve *curve, double time);

/* The last key at or before `time`, or else the first. */
size_t spi_fbx_key_at(const spi_fbx_curve *curve, double time);

#endif
