/* Tells when feet are on the ground.
 *
 * A foot that stands still in the world cannot be the test, since sliding is what we look for. A
 * planted foot is low, and moves with the ground in component space. Lengths here are body heights,
 * and seconds are the clip's: the game's times the play rate. */
#ifndef SPI_ANALYSIS_CONTACT_H
#define SPI_ANALYSIS_CONTACT_H

#include "core/analysis/vector.h"
#include "core/model/limits.h"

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

enum {
    SPI_MAX_SOLE_BANKS = SPI_MAX_FEET * SPI_MAX_POINTS / SPI_LANES
};

/* A number for each point of all feet: written by the bank, and read by the foot. */
typedef union spi_by_point {
    spi_lanes banks[SPI_MAX_SOLE_BANKS];
    float points[SPI_MAX_SOLE_BANKS * SPI_LANES];
} spi_by_point;

/* What all feet stand on in one step, and how each point stands to it. */
typedef struct spi_ground {
    spi_sole_bank *banks;
    float speed;
    spi_by_point above;  /* its height over the lowest point's */
    spi_by_point raised; /* its height over its floor */
    spi_by_point along;  /* its speed in the way that the ground moves */
} spi_ground;

/* A foot's points, among those of all feet. */
typedef struct spi_sole {
    uint32_t first;
    uint32_t end;
} spi_sole;

/* A landing or a lift-off. */
typedef struct spi_contact_change {
    float share;    /* of the step that had passed */
    uint32_t point; /* among those of all feet, the one that touched first or last */
} spi_contact_change;

/* Moves four points by `x` and `y` along the ground, to `height`, in `seconds`. */
void spi_sole_bank_step(spi_sole_bank *bank, spi_lanes x, spi_lanes y, spi_lanes height,
                        float seconds);

/* After all points' steps: brings `velocity`, that of what the feet stand on, up to date, and fills
 * in `ground`. */
void spi_ground_step(spi_ground *ground, spi_flat *velocity, spi_sole_bank *banks,
                     uint32_t bank_count, float seconds);

/* Returns whether the foot landed or lifted in this step, and then fills in `change`. */
bool spi_contact_step(spi_contact *contact, spi_sole sole, const spi_ground *ground, float seconds,
                      spi_contact_change *change);

/* After every foot's step: the floor rises under points that ride the ground, as on a slope. */
void spi_sole_bank_ride(spi_sole_bank *bank, spi_flat ground, float seconds);

#endif
