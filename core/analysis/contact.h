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
#include "core/model/lanes.h"

/* A foot that is slower is standing, and says nothing of the gait. */
#define SPI_SLOWEST_GAIT 0.08f

/* Four points of feet. Along the ground, the axes are called x and y. */
typedef struct spi_sole_bank {
    spi_lanes height;
    spi_lanes floor; /* the lowest that it has lately been */
    spi_lanes x_speed;
    spi_lanes y_speed;
    spi_lanes climb;  /* its upward speed */
    spi_lanes weight; /* how surely its last step shows the ground's speed, from 0 to 1 */
} spi_sole_bank;

/* A field of one point. */
#define SPI_SOLE(banks, point, field) ((banks)[(point) / SPI_LANES].field[(point) % SPI_LANES])

/* Zeroed, the foot is in the air. */
typedef struct spi_contact {
    float margin; /* above 0, it is on the ground */
    float aloft;  /* seconds since it was last at its floor */
    float still;  /* seconds for which it has been low and at rest, though not planted */
    bool planted;
} spi_contact;

/* A foot, for one step. */
typedef struct spi_sole {
    spi_sole_bank *banks; /* of all feet */
    uint32_t first;       /* of its points among them */
    uint32_t end;
    spi_contact *contact;
} spi_sole;

/* What all feet stand on, in one step. */
typedef struct spi_ground {
    vec2s direction; /* in which it moves; shorter than 1 while it hardly does */
    float speed;
    float lowest; /* the height of the lowest point */
} spi_ground;

/* A landing or a lift-off. */
typedef struct spi_contact_change {
    float share;    /* of the step that had passed */
    uint32_t point; /* among those of all feet, the one that touched first or last */
} spi_contact_change;

/* Moves four points by `x` and `y` along the ground, to `height`, in `seconds`. */
void spi_sole_bank_step(spi_sole_bank *bank, spi_lanes x, spi_lanes y, spi_lanes height,
                        float seconds);

/* Brings `velocity`, that of what the feet stand on, up to date after all points' steps. */
spi_ground spi_ground_step(vec2s *velocity, const spi_sole_bank *banks, uint32_t point_count,
                           float seconds);

/* Returns whether the foot landed or lifted in this step. */
bool spi_contact_step(spi_sole sole, spi_ground ground, float seconds, spi_contact_change *change);

/* After every foot's step: the floor rises under points that ride the ground, as on a slope. */
void spi_sole_bank_ride(spi_sole_bank *bank, vec2s ground, float seconds);

#endif
