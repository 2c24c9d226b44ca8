/* Where a performance's component goes. */
#ifndef SPI_CLIPS_TRACK_H
#define SPI_CLIPS_TRACK_H

#include "client/clips/performance.h"

/* Sets `loops`, `travels` and `track`, from the rest. Fails only when memory runs out. */
bool spi_track_lay(spi_performance *performance, spi_error *error);

#endif
