/* The strikes of a clip that are worth a line in a profile. docs/animators.md has the rule. */
#ifndef SPI_CALIBRATION_STRIKES_H
#define SPI_CALIBRATION_STRIKES_H

#include "client/calibration/hits.h"

/* In body heights a second. Below it are breath, sway and a turn of the head. */
#define SPI_WEAKEST_STRIKE 1.0f
/* Of the clip's fastest strike. Below it are the regions that only go along with that one. */
#define SPI_WEAKEST_STRIKE_SHARE 0.6f

typedef struct spi_clip_strikes {
    sp_strike *items; /* in order of peak; the caller releases them */
    size_t count;
} spi_clip_strikes;

/* Only a clip with hits has any, or one that is named as a throw, a shot or a spell. Times are
 * seconds of the clip as an engine plays it, to the millisecond. The strikes borrow their regions'
 * names from the profile. */
bool spi_find_strikes(const sp_profile *profile, const spi_performance *performance,
                      const spi_clip_hits *hits, spi_clip_strikes *found, spi_error *error);

#endif
