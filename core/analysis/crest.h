/* A region's last few speeds, from which a peak is timed more finely than a tick. */
#ifndef SPI_ANALYSIS_CREST_H
#define SPI_ANALYSIS_CREST_H

#include <stdint.h>

enum {
    SPI_CREST_SAMPLES = 8
};

/* Zeroed, it is empty. */
typedef struct spi_crest {
    float speeds[SPI_CREST_SAMPLES]; /* a ring of unsmoothed samples */
    float seconds[SPI_CREST_SAMPLES];
    uint64_t count; /* ever added */
} spi_crest;

static inline void spi_crest_add(spi_crest *crest, float speed, float seconds) {
    uint64_t slot = crest->count++ % SPI_CREST_SAMPLES;
    crest->speeds[slot] = speed;
    crest->seconds[slot] = seconds;
}

/* When the speed really peaked, between samples, given that the highest reading was at `near` and
 * the last sample ended at `now`. The answer is never later than `now`. */
double spi_crest_time(const spi_crest *crest, double near, double now);

#endif
