/* The last few speeds of four regions, from which a peak is timed more finely than a tick. */
#ifndef SPI_ANALYSIS_CREST_H
#define SPI_ANALYSIS_CREST_H

#include "core/model/lanes.h"

enum {
    SPI_CREST_SAMPLES = 8
};

/* Zeroed, they are empty. */
typedef struct spi_crests {
    spi_lanes speeds[SPI_CREST_SAMPLES];  /* a ring of unsmoothed samples, newest first */
    spi_lanes seconds[SPI_CREST_SAMPLES]; /* that each took; 0 where there is none */
    uint32_t newest;
} spi_crests;

/* Adds a sample to each of these lanes. */
void spi_crests_add(spi_crests *crests, spi_lanes speeds, spi_lanes seconds, spi_mask lanes);

void spi_crest_clear(spi_crests *crests, uint32_t lane);

/* When the speed really peaked, between samples, given that the highest reading was at `near` and
 * the last sample ended at `now`. The answer is never later than `now`. */
double spi_crest_time(const spi_crests *crests, uint32_t lane, double near, double now);

#endif
