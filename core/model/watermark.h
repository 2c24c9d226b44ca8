/* How far a character's clock has come, and so which snapshots are stale.
 *
 * One wild time must not make all that follow stale. So a leap, which the first time is too, is in
 * doubt until a few snapshots have gone on from it. Until then, the clock may leap back. */
#ifndef SPI_MODEL_WATERMARK_H
#define SPI_MODEL_WATERMARK_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/model/number.h"

/* Seconds within which two snapshots are of the same time. */
#define SPI_SAME_TIME 1e-6

/* Seconds between two snapshots past which the clock has leapt. */
#define SPI_LEAP 5.0

/* The latest time of a session that has accepted no snapshot since it was opened or reset. */
#define SPI_NO_WATERMARK (-(double)INFINITY)

enum {
    SPI_MOST_WILD_TIMES = 3 /* in a row; so many later times make a leap stand */
};

typedef struct spi_watermark {
    double latest;  /* that was accepted */
    double trusted; /* the latest before the leaps that are in doubt */
    uint8_t doubts; /* later times that must still come for a leap to stand */
} spi_watermark;

#define SPI_EMPTY_WATERMARK ((spi_watermark){SPI_NO_WATERMARK})

static inline bool spi_same_time(double time, double other) {
    return fabs(time - other) <= SPI_SAME_TIME;
}

static inline bool spi_watermark_admits(const spi_watermark *mark, double time) {
    double back = mark->latest - time;
    return back <= SPI_SAME_TIME ||
           (mark->doubts > 0 && back > SPI_LEAP && mark->trusted - time <= SPI_SAME_TIME);
}

/* The part of spi_watermark_move that is for a leap, and for the times that follow one. */
void spi_watermark_doubt(spi_watermark *mark, double time);

/* Takes in a time that it admits. */
static inline void spi_watermark_move(spi_watermark *mark, double time) {
    if (mark->doubts > 0 || time - mark->latest > SPI_LEAP) {
        spi_watermark_doubt(mark, time);
    } else {
        mark->latest = spi_max(time, mark->latest);
    }
}

#endif
