/* Tells when feet are on the ground.
 *
 * A foot that stands still in the world cannot be the test, since sliding is what we look for. A
 * planted foot is low, and moves with the ground in component space. Lengths here are body heights,
 * and seconds are the clip's: the game's times the play rate. */
#ifndef SPI_ANALYSIS_CONTACT_H
#define SPI_ANALYSIS_CONTACT_H

#include <stdbool.h>
#include <stdint.h>

#include "core/analysis/vector.h"

/* One point of a foot. */
typedef struct spi_sole_point {
    float height;
    float floor;    /* the lowest that it has lately been */
    vec2s velocity; /* along the ground */
    float climb;    /* its upward speed */
    float weight;   /* how surely its last step shows the ground's speed, from 0 to 1 */
} spi_sole_point;

/* Zeroed, the foot is in the air. */
typedef struct spi_contact {
    float margin; /* above 0, it is on the ground */
    float aloft;  /* seconds since it was last at its floor */
    float still;  /* seconds for which it has been low and at rest, though not planted */
    bool planted;
} spi_contact;

/* A foot, for one step. */
typedef struct spi_sole {
    spi_sole_point *points;
    uint32_t point_count;
    spi_contact *contact;
} spi_sole;

/* A landing or a lift-off. */
typedef struct spi_contact_change {
    float share;    /* of the step that had passed */
    uint32_t point; /* the one that touched first or last */
} spi_contact_change;

/* Moves a point by `moved` along the ground, to `height`, in `seconds`. */
void spi_sole_point_step(spi_sole_point *point, vec2s moved, float height, float seconds);

/* Brings `ground`, the velocity of what the feet stand on, up to date after all points' steps.
 * Returns the height of the lowest point. */
float spi_ground_step(vec2s *ground, const spi_sole_point *points, uint32_t count, float seconds);

/* Returns whether the foot landed or lifted in this step. `lowest` is of all feet. */
bool spi_contact_step(spi_sole sole, vec2s ground, float lowest, float seconds,
                      spi_contact_change *change);

#endif
