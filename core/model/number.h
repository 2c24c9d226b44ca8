/* Small arithmetic that the core shares. No argument may be NaN. */
#ifndef SPI_MODEL_NUMBER_H
#define SPI_MODEL_NUMBER_H

#include <float.h>
#include <stdint.h>

#include "base/hints.h"

/* Numbers that may lie at any address, as they do in a message. */
typedef float spi_loose_float SPI_LOOSE;
typedef double spi_loose_double SPI_LOOSE;

/* Unlike fmin and fmax, these are one instruction, and choose between 0 and -0 in the same way on
 * every processor. */
static inline double spi_min(double a, double b) {
    return a < b ? a : b;
}

static inline double spi_max(double a, double b) {
    return a > b ? a : b;
}

static inline double spi_clamp(double x, double low, double high) {
    return spi_min(spi_max(x, low), high);
}

static inline float spi_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float spi_maxf(float a, float b) {
    return a > b ? a : b;
}

static inline float spi_clampf(float x, float low, float high) {
    return spi_minf(spi_maxf(x, low), high);
}

/* Removes the lowest bit from a set of regions or lanes that is not empty, and returns its index.
 */
static inline uint32_t spi_pop_bit(uint32_t *bits) {
    uint32_t index = spi_lowest_bit(*bits);
    *bits &= *bits - 1;
    return index;
}

/* The nearest float that is finite. */
static inline float spi_narrow(double x) {
    return (float)spi_clamp(x, -FLT_MAX, FLT_MAX);
}

#endif
