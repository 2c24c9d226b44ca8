/* The regions and feet that a humanoid gets when its profile gives only a skeleton. */
#ifndef SPI_MODEL_HUMANOID_H
#define SPI_MODEL_HUMANOID_H

#include "base/error.h"
#include "sixphase.h"

/* Room for what a completed spec points to. */
typedef struct spi_humanoid {
    sp_point torso;
    sp_point head;
    sp_point hands[2];
    sp_point soles[2][2]; /* for each side, the ankle and the toe */
    sp_region regions[7];
    sp_foot feet[2];
} spi_humanoid;

/* If the spec has a skeleton, fills whichever of its regions and feet is empty. A skeleton that is
 * no humanoid's is an error only when both are, since the spec then has nothing else to go on. */
bool spi_humanoid_complete(sp_profile *spec, spi_humanoid *humanoid, spi_error *error);

#endif
