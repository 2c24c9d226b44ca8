/* Where a performance's component goes. */
#ifndef SPI_CLIPS_ROOT_MOTION_H
#define SPI_CLIPS_ROOT_MOTION_H

#include "client/clips/motion/performance.h"

/* Sets `loops`, `travels` and `track`, from the rest. Fails only when memory runs out. */
bool spi_root_motion_extract(spi_performance *performance, spi_error *error);

#endif
