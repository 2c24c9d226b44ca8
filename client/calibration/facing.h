/* Which way a character faces, from its poses. */
#ifndef SPI_CALIBRATION_FACING_H
#define SPI_CALIBRATION_FACING_H

#include "client/clips/motion/clip.h"
#include "core/model/profile.h"

/* For a profile whose bones the clips have. `forward` is left as it is if the character faces no
 * one way, as in captures that roam about a stage. */
void spi_find_facing(const spi_clip_set *set, const spi_profile *profile, float forward[3]);

#endif
