/* A time on the game's clock for each of four lanes. A float would be too coarse after an hour. */
#ifndef SPI_ANALYSIS_TIMES_H
#define SPI_ANALYSIS_TIMES_H

#include "core/model/lanes.h"

typedef union spi_times {
    spi_wide_lanes all;
    double lanes[SPI_LANES];
} spi_times;

static inline spi_times spi_times_before(double now, spi_lanes seconds) {
    return (spi_times){spi_wide_sub(spi_wide_splat(now), spi_widen(seconds))};
}

static inline spi_times spi_times_between(spi_times from, spi_times to, spi_lanes share) {
    spi_wide_lanes span = spi_wide_sub(to.all, from.all);
    return (spi_times){spi_wide_add(from.all, spi_wide_mul(spi_widen(share), span))};
}

static inline spi_times spi_times_select(spi_mask mask, spi_times chosen, spi_times other) {
    return (spi_times){spi_wide_select(mask, chosen.all, other.all)};
}

#endif
