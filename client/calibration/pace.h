/* How fast a clip's feet carry its character.
 *
 * The core measures any stance, since a game only asks while its character moves. Here nobody says
 * so, and a clip counts as going somewhere only if its feet step in turn, and all one way. */
#ifndef SPI_CALIBRATION_PACE_H
#define SPI_CALIBRATION_PACE_H

#include "client/calibration/clip_rig.h"

/* Speeds are in the clips' units a second. */
typedef struct spi_pace {
    /* 0 where the feet go nowhere. It is the travel's, unless the feet clearly slide. */
    float ground_speed;
    float travel_speed; /* of the clip's own root motion, while under way; 0 in place */
    bool slides;        /* the feet step at another speed than the clip travels at */
} spi_pace;

bool spi_measure_pace(const sp_profile *profile, const spi_performance *performance, spi_pace *pace,
                      spi_error *error);

#endif
