/* A clip's marks as they stand in the profile: its hits, with any corrections, and its footfalls.
 *
 * Times are those of the clip as an engine plays it, and frames count from the file's 0. */
#ifndef SPI_CLI_MARKS_H
#define SPI_CLI_MARKS_H

#include "client/calibration/calibration.h"

typedef enum spi_ruling {
    SPI_ATTACK,
    SPI_NO_ATTACK,
    SPI_UNDECIDED, /* the profile does not say, so a game would learn its hits */
} spi_ruling;

/* It borrows from the calibration and from the profile. */
typedef struct spi_marks {
    const spi_calibrated_clip *clip;
    spi_ruling verdict;
    const sp_hit *hits; /* in the order in which they open */
    size_t hit_count;
    float confidence;
    bool corrected; /* the verdict or the hits are not those that were found */
    bool left_out;  /* the profile has no room or no name for it, and these are as found */
} spi_marks;

typedef struct spi_frames {
    long open;
    long close;
} spi_frames;

spi_marks spi_marks_of(const spi_calibrated_clip *clip, const spi_profile *profile);

/* The frame that is nearest to a time, and a frame's time. */
long spi_marks_frame(const spi_marks *marks, double time);
double spi_marks_time(const spi_marks *marks, long frame);

/* The frames to key a window on: the nearest to its ends, or if that is one, the two around it. */
spi_frames spi_marks_window(const spi_marks *marks, const sp_hit *hit);

#endif
