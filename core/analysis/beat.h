/* How long steps really took, where their times are known only roughly.
 *
 * A clip that shows whole keys moves by one key at a time, whichever tick it is shown on. A clock
 * that is a float rounds the times of frames that were even. Both have a steady beat, which is
 * truer than their times. But an engine that skips updates can send just the same times, and mean
 * them. Only the motion tells these apart: it is smoother on the clock that it was made on. */
#ifndef SPI_ANALYSIS_BEAT_H
#define SPI_ANALYSIS_BEAT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct spi_rough_step {
    float seconds; /* by the snapshots' times */
    float slack;   /* seconds by which that may be wrong */
    float beats;   /* the keys or frames that it spans */
    float moved;   /* by any one measure, with its sign */
    bool is_key;
} spi_rough_step;

/* Zeroed, it has seen no step. */
typedef struct spi_beat {
    float seconds;       /* of one beat: a mean */
    float lag;           /* seconds by which the times have lately run ahead of that */
    float trust;         /* from -1, if the motion has kept to the times, to 1 if to the beat */
    float per_second[2]; /* how far the last steps moved, newest first */
    float per_beat[2];
    uint8_t averaged; /* the beats in the mean */
    uint8_t known;    /* of those last steps, the ones since the motion was broken */
    bool missed;      /* the last step did not fit the beat */
    bool of_keys;     /* and not of frames */
} spi_beat;

/* Takes in a step, and returns the seconds that it most likely took. */
float spi_beat_time(spi_beat *beat, spi_rough_step step);

/* The next step does not go on from the last. The beat stays. */
static inline void spi_beat_break(spi_beat *beat) {
    beat->known = 0;
}

#endif
