/* The regions and feet that a humanoid gets when its profile gives only a skeleton. */
#ifndef SPI_MODEL_HUMANOID_H
#define SPI_MODEL_HUMANOID_H

#include "core/model/profile_spec.h"

/* Room for what a completed spec points to. */
typedef struct spi_humanoid {
    spi_point_spec torso;
    spi_point_spec head;
    spi_point_spec hands[2];
    spi_point_spec soles[2][2]; /* for each side, the ankle and the toe */
    spi_region_spec regions[7];
    spi_foot_spec feet[2];
} spi_humanoid;

/* If the spec has a skeleton, fills whichever of its regions and feet is empty. A skeleton that is
 * no humanoid's is an error only when both are, since the spec then has nothing else to go on. */
bool spi_humanoid_complete(spi_profile_spec *spec, spi_humanoid *humanoid, spi_error *error);

#endif
