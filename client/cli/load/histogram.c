#include "client/cli/load/histogram.h"

#include <math.h>

#include "base/memory.h"

static const double SHORTEST = 1e-6; /* seconds */

void spi_histogram_add(spi_histogram *histogram, double seconds) {
    size_t last = SPI_COUNT(histogram->buckets) - 1;
    double steps = log2(fmax(seconds / SHORTEST, 1)) * SPI_HISTOGRAM_STEPS;
    histogram->buckets[(size_t)fmin(steps, (double)last)]++;
    histogram->count++;
    histogram->max = fmax(histogram->max, seconds);
}

double spi_histogram_percentile(const spi_histogram *histogram, double percent) {
    double rank = fmax((double)histogram->count * percent / 100, 1);
    uint64_t seen = 0;
    for (size_t i = 0; i + 1 < SPI_COUNT(histogram->buckets); i++) {
        seen += histogram->buckets[i];
        if ((double)seen >= rank) {
            return fmin(SHORTEST * exp2((double)(i + 1) / SPI_HISTOGRAM_STEPS), histogram->max);
        }
    }
    return histogram->max;
}
