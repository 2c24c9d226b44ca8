/* Turns a region's steps into readings of its velocity.
 *
 * A gauge runs on the clock of the action that owns its region. So every threshold scales with the
 * play rate, and a change of rate is no change of speed. */
#ifndef SPI_ANALYSIS_GAUGE_H
#define SPI_ANALYSIS_GAUGE_H

#include <stdbool.h>
#include <stdint.h>

#include "core/analysis/vector.h"

/* How a region moved from one pose to the next. */
typedef struct spi_step {
    vec3s moved;   /* body heights, times the region's sensitivity */
    float seconds; /* on the game's clock */
    float rate;    /* of the action's clock */
    double end;    /* the later pose's time */
} spi_step;

typedef struct spi_reading {
    double time; /* on the game's clock: the middle of what was measured */
    vec3s velocity;
    float speed;
    float rate; /* makes the speed one of the game's clock */
    float span; /* seconds of the action's clock since the reading before; 0 after a rebase */
} spi_reading;

/* Zeroed, it has seen nothing. */
typedef struct spi_gauge {
    vec3s moved; /* of steps that are not yet part of a reading */
    float seconds;
    float played;
    vec3s last_moved;
    float last_seconds;
    float last_played; /* 0 after a rebase */
} spi_gauge;

/* Forgets the steps so far. */
void spi_gauge_rebase(spi_gauge *gauge);

/* Returns whether the step completed a reading. One too large to measure rebases. */
bool spi_gauge_add(spi_gauge *gauge, const spi_step *step, spi_reading *reading);

#endif
