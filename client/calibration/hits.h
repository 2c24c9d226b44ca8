/* The hits of a clip. docs/hits-method.md has the rules. */
#ifndef SPI_CALIBRATION_HITS_H
#define SPI_CALIBRATION_HITS_H

#include "client/clips/motion/performance.h"
#include "core/model/profile_spec.h"

typedef struct spi_clip_hits {
    sp_hit items[SP_MAX_HITS]; /* in the order in which they open */
    size_t count;              /* 0: it is no attack */
    float confidence;          /* from 0 to 1, in these hits or in there being none */
} spi_clip_hits;

/* Times are seconds of the clip as an engine plays it, to the millisecond. The hits borrow their
 * regions' names from the profile. */
bool spi_find_clip_hits(const sp_profile *profile, const spi_performance *performance,
                        spi_clip_hits *found, spi_error *error);

#endif
