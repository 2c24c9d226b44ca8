/* Durations in buckets that widen with their values, so that any number of them takes the same
 * memory and every percentile has the same precision. */
#ifndef SPI_CLI_HISTOGRAM_H
#define SPI_CLI_HISTOGRAM_H

#include <stdint.h>

enum {
    SPI_HISTOGRAM_OCTAVES = 32, /* from a microsecond to over an hour */
    SPI_HISTOGRAM_STEPS = 128,  /* in each octave */
};

/* A zeroed one is empty. */
typedef struct spi_histogram {
    uint64_t buckets[SPI_HISTOGRAM_OCTAVES * SPI_HISTOGRAM_STEPS];
    uint64_t count;
    double max; /* seconds, exactly */
} spi_histogram;

void spi_histogram_add(spi_histogram *histogram, double seconds);

/* The duration that `percent` of all do not exceed, or 0 if there are none. It is never too low or
 * above the maximum. Within the buckets' range it is less than 1% too high. */
double spi_histogram_percentile(const spi_histogram *histogram, double percent);

#endif
