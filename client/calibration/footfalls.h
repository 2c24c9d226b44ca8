/* When each foot of a clip lands and lifts. */
#ifndef SPI_CALIBRATION_FOOTFALLS_H
#define SPI_CALIBRATION_FOOTFALLS_H

#include "client/calibration/pace.h"

typedef struct spi_clip_footfall {
    const char *foot; /* borrowed from the profile */
    bool down;
    double time; /* seconds of the clip as an engine plays it, to the millisecond */
    long frame;  /* the nearest, from the file's time 0 */
    sp_footfall_kind kind;
    float strength;
} spi_clip_footfall;

typedef struct spi_clip_footfalls {
    spi_clip_footfall *items; /* in order of time; the caller releases them */
    size_t count;
    double frame_rate; /* at which their frames are counted */
    double trimmed;    /* seconds of the file that come before their time 0 */
} spi_clip_footfalls;

/* A loop's are those of one time round, once it has been playing for a while. */
bool spi_find_footfalls(const sp_profile *profile, const spi_performance *performance,
                        const spi_pace *pace, spi_clip_footfalls *found, spi_error *error);

/* "step", "shuffle" or "landing"; NULL for a foot that lifts. */
const char *spi_clip_footfall_kind(const spi_clip_footfall *footfall);

#endif
