/* Limbs of one bone each, as a toy or a block figure has. No bone marks the far end of such a limb,
 * so that is worked out from how it swings. */
#ifndef SPI_CALIBRATION_STIFF_LIMBS_H
#define SPI_CALIBRATION_STIFF_LIMBS_H

#include "client/calibration/limbs.h"
#include "client/clips/motion/performance.h"

/* `body` is any of the set's clips, opened as the character. The floor is taken to be at 0. */
spi_limbs spi_find_stiff_limbs(const spi_clip_set *set, const spi_performance *body);

#endif
