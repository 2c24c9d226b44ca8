/* One movement of a striking point, from one lull in its speed to the next. */
#ifndef SPI_HITS_STROKE_H
#define SPI_HITS_STROKE_H

#include "core/hits/course.h"

/* Places in time are samples of the figure, and lengths are heights. */
typedef struct spi_stroke {
    const spi_striker *striker;
    bool armed;
    size_t first;
    size_t peak;    /* of its threat */
    size_t arrival; /* where it has come farthest forward, from its peak on */
    size_t last;
    size_t open; /* from here to `close` it would do harm, were it a blow */
    size_t close;
    float speed;      /* at most */
    float threat;     /* at most */
    float length;     /* of its path */
    float advance;    /* how far forward it comes, from as far back as it was */
    float suddenness; /* its top speed over the mean of its whole course */
    spi_vec chord;    /* the direction from its start to its end */
    spi_vec reach;    /* where it arrives, from the torso */
    bool spins;       /* it goes right round the body */
    bool homes;       /* it ends where the action began */
    bool is_over;     /* it is at least braking when the trace ends */

    /* Left to those who judge it. */
    float power;
    bool two_handed;
} spi_stroke;

/* The stroke that starts at `first`, which is not the last sample. The next starts at its last. */
spi_stroke spi_stroke_read(const spi_course *course, size_t first);

#endif
