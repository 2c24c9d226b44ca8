/* Float curves, evaluated as Unreal evaluates its own. */
#ifndef SPI_MODEL_CURVE_H
#define SPI_MODEL_CURVE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

typedef enum spi_interpolation {
    SPI_INTERPOLATION_DEFAULT, /* linear */
    SPI_INTERPOLATION_LINEAR,
    SPI_INTERPOLATION_CONSTANT,
    SPI_INTERPOLATION_CUBIC,
} spi_interpolation;

typedef struct spi_curve_key {
    float time;
    float value;
    spi_interpolation interpolation; /* toward the next key */
    float arrive_tangent;            /* value for each unit of time */
    float leave_tangent;
} spi_curve_key;

typedef struct spi_curve {
    const spi_curve_key *keys;
    size_t key_count;
} spi_curve;

/* Keys must be few enough, finite and never fall in time. Two of one time make a step. */
bool spi_curve_check(const spi_curve *curve, spi_error *error);

/* The ends hold their values, and a curve with no keys is a constant 1. `time` may be infinite. */
double spi_curve_value(const spi_curve *curve, double time);

#endif
