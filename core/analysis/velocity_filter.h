/* Turns the steps of four regions at once into readings of their velocity, each smoothed only as
 * much as its noise needs.
 *
 * A filter runs on the clock of the action that owns its region, and its speeds are body heights a
 * second on that clock. So every threshold scales with the play rate, and a change of rate is no
 * change of speed. */
#ifndef SPI_ANALYSIS_VELOCITY_FILTER_H
#define SPI_ANALYSIS_VELOCITY_FILTER_H

#include "core/model/lanes.h"

/* How regions moved from one pose to the next. A region that takes no step has all zeros. */
typedef struct spi_steps {
    spi_lanes3 moved;  /* body heights, times the region's sensitivity */
    spi_lanes seconds; /* on the game's clock */
    spi_lanes played;  /* seconds on the action's clock */
} spi_steps;

typedef struct spi_readings {
    spi_mask made; /* the lanes that have one */
    spi_lanes3 velocity;
    spi_lanes speed;
    spi_lanes age;    /* game seconds from the middle of what was measured to the step's end */
    spi_lanes played; /* seconds of the action's clock since the last reading; 0 after a rebase */
    spi_lanes rate;   /* makes the speed one of the game's clock */
    spi_lanes noise;  /* a speed: how far samples stray from a smooth curve */
    spi_lanes trend;  /* the speed's slope, averaged over the last few samples */
    spi_lanes sample_speed; /* unsmoothed */
    spi_lanes sample_seconds;
} spi_readings;

/* Reset it before use. */
typedef struct spi_velocity_filter {
    spi_steps pending; /* the steps since the last sample, joined */
    spi_lanes samples; /* since the last rebase, counted up to the three that noise takes */
    spi_lanes noise;
    spi_lanes trend;

    /* Of the last sample. */
    spi_lanes3 velocity;
    spi_lanes speed;
    spi_lanes seconds;
    spi_lanes played;
    spi_lanes slope; /* from the speed of the sample before that */
    spi_lanes bend;  /* how that slope differs from the one before it */
} spi_velocity_filter;

void spi_velocity_filter_reset(spi_velocity_filter *filters);

/* These lanes forget the motion so far, but not how noisy it was. */
void spi_velocity_filter_rebase(spi_velocity_filter *filters, spi_mask lanes);

/* Adds steps. Where `ends` does not hold, a step's end is not to be trusted, and it is kept to be
 * joined with the next. A step that is too large to measure rebases. */
void spi_velocity_filter_add(spi_velocity_filter *filters, const spi_steps *steps, spi_mask ends,
                             spi_readings *readings);

/* In these lanes, cuts the steps that are kept and the one to be added in two: a first part that
 * is as long as the latter, which takes its place, and the rest, which is returned. */
spi_steps spi_velocity_filter_split(spi_velocity_filter *filters, spi_steps *steps, spi_mask lanes);

#endif
