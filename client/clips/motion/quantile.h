/* A typical value that a few wild frames cannot move. */
#ifndef SPI_CLIPS_QUANTILE_H
#define SPI_CLIPS_QUANTILE_H

#include <stddef.h>
#include <stdlib.h>

static inline int spi_compare_floats(const void *a, const void *b) {
    float x = *(const float *)a;
    float y = *(const float *)b;
    return (x > y) - (x < y);
}

/* Sorts the values, at least one, and returns that which `share` of the others are below. */
static inline float spi_quantile(float *values, size_t count, float share) {
    qsort(values, count, sizeof *values, spi_compare_floats);
    return values[(size_t)(share * (float)(count - 1))];
}

#endif
