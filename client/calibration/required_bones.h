/* Whether a profile is for a clip's skeleton. */
#ifndef SPI_CALIBRATION_REQUIRED_BONES_H
#define SPI_CALIBRATION_REQUIRED_BONES_H

#include "client/clips/motion/clip.h"
#include "core/model/profile.h"

/* Whether the clip has every required bone. The first that it lacks is named, with the nearest. */
bool spi_profile_check_bones(const spi_profile *profile, const spi_skeleton *skeleton,
                             spi_error *error);

#endif
