/* Tells when a foot is on the ground, in the units of soles.h.
 *
 * A foot that stands still in the world cannot be the test, since sliding is what we look for. A
 * foot on the ground is low, and in a gait it moves with the ground in component space. This is the
 * verdict of the moment; footfalls.h says which of its changes make a sound. */
#ifndef SPI_ANALYSIS_CONTACT_H
#define SPI_ANALYSIS_CONTACT_H

#include "core/analysis/soles.h"

/* A foot lands and lifts this far above its floor. Rigs put their points at any height, so each
 * point is compared with its own lowest. */
#define SPI_LANDING_HEIGHT 0.011f
#define SPI_LIFTING_HEIGHT 0.016f

/* Zeroed, the foot is in the air, and has never been down. */
typedef struct spi_contact {
    float still; /* seconds for which it has been at rest, in the air; or down, if that is new to it
                  */
    float descent; /* its fastest lately, before it landed */
    bool grounded;
    bool settling; /* it has just come to rest a little over its floor, and will soon be grounded */
    bool has_sunk; /* it has been seen to come down */
    bool knows_floor; /* it has landed after that, or has long been down */
} spi_contact;

/* What one step showed of a foot. */
typedef struct spi_touch {
    float clearance; /* of the point that is nearest to its floor; 0 if it stays on the ground */
    bool changed;    /* it has touched or left the ground, and the rest is filled in */
    float steps_ago; /* how long before the step's end, in steps */
    uint32_t point;  /* among those of all feet, the one that touched first or last */
} spi_touch;

spi_touch spi_contact_step(spi_contact *contact, spi_sole sole, spi_soles *soles);

#endif
