/* Turns a region's steps into readings of its velocity, smoothed only as much as its noise needs.
 *
 * A gauge runs on the clock of the action that owns its region, and its speeds are body heights a
 * second on that clock. So every threshold scales with the play rate, and a change of rate is no
 * change of speed. */
#ifndef SPI_ANALYSIS_GAUGE_H
#define SPI_ANALYSIS_GAUGE_H

#include <stdbool.h>
#include <stdint.h>

#include "core/analysis/vector.h"

enum {
    SPI_GAUGE_SAMPLES = 8
};

/* How a region moved from one pose to the next. */
typedef struct spi_step {
    vec3s moved;   /* body heights, times the region's sensitivity */
    float seconds; /* on the game's clock */
    float played;  /* seconds on the action's clock; more than 0 */
} spi_step;

typedef struct spi_reading {
    double time; /* on the game's clock: the middle of what was measured */
    vec3s velocity;
    float speed;
    float rate;   /* makes the speed one of the game's clock */
    float played; /* seconds of the action's clock since the last reading; 0 after a rebase */
} spi_reading;

/* Zeroed, it has seen nothing. */
typedef struct spi_gauge {
    spi_step pending; /* the steps since the last sample, joined */
    vec3s velocity;   /* of the last sample */
    float played;     /* its length on the action's clock */
    float slope;      /* from the speed of the sample before that */
    float bend;       /* how that slope differs from the one before it */
    float trend;      /* the slope, averaged over the last few samples */
    float noise;      /* a speed: how far samples stray from a smooth curve */
    uint8_t samples;  /* since the last rebase, counted up to SPI_GAUGE_SAMPLES */
    bool knows_noise;
    float speeds[SPI_GAUGE_SAMPLES]; /* unsmoothed, newest first */
    float seconds[SPI_GAUGE_SAMPLES];
} spi_gauge;

/* Forgets the motion so far, but not how noisy it was. */
void spi_gauge_rebase(spi_gauge *gauge);

/* Keeps a step to be joined with the next, because its end is not to be trusted. */
void spi_gauge_defer(spi_gauge *gauge, const spi_step *step);

/* Takes back the steps that are not yet part of a sample, as one. */
spi_step spi_gauge_take_deferred(spi_gauge *gauge);

/* Adds a step that ends at time `now`, and returns whether it completed a reading. A step that is
 * too large to measure rebases. */
bool spi_gauge_add(spi_gauge *gauge, const spi_step *step, double now, spi_reading *reading);

/* When the speed really peaked, between samples, given that the highest reading was at `near` and
 * the last one was completed at `now`. The answer is never later than `now`. */
double spi_gauge_time_peak(const spi_gauge *gauge, double near, double now);

#endif
