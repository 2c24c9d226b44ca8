/* What to ask play rates with while a clip plays: sp_locomotion's gait and crouch. */
#ifndef SPI_CALIBRATION_GAIT_BLEND_H
#define SPI_CALIBRATION_GAIT_BLEND_H

#include "client/calibration/calibration.h"

typedef struct spi_gait_blend {
    float gait; /* from 1 to 3, or 0 for a clip that is no gait */
    float crouch;
} spi_gait_blend;

/* By the clip's name, or else by where its speed lies among those of the profile's gaits. The
 * profile has a height, and 0 for the speeds that are not known. */
spi_gait_blend spi_gait_blend_of(const sp_profile *profile, const spi_calibrated_clip *clip);

#endif
