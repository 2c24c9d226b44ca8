/* The last few speeds of four regions, from which a peak is timed more finely than a tick. */
#ifndef SPI_ANALYSIS_PEAK_FIT_H
#define SPI_ANALYSIS_PEAK_FIT_H

#include "core/model/lanes.h"

enum {
    SPI_PEAK_FIT_SAMPLES = 8
};

/* Zeroed, they are empty. */
typedef struct spi_peak_fit {
    spi_lanes speeds[SPI_PEAK_FIT_SAMPLES];  /* a ring of unsmoothed samples, newest first */
    spi_lanes seconds[SPI_PEAK_FIT_SAMPLES]; /* that each took; 0 where there is none */
    uint32_t newest;
} spi_peak_fit;

/* Adds a sample to each of these lanes. */
void spi_peak_fit_add(spi_peak_fit *fit, spi_lanes speeds, spi_lanes seconds, spi_mask lanes);

void spi_peak_fit_clear(spi_peak_fit *fit, uint32_t lane);

/* When the speed really peaked, between samples, given that the highest reading was at `near` and
 * the last sample ended at `now`. The answer is never later than `now`. */
double spi_peak_fit_time(const spi_peak_fit *fit, uint32_t lane, double near, double now);

#endif
