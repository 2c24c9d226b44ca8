/* A clip made ready to play as a game would: the character's travel is in the component transform,
 * and the rest of its motion is in the pose. Together they give the clip's world motion.
 *
 * Lengths are in the file's units, and times are the clip's, in seconds. Sampling allocates and
 * changes nothing, so any number of characters can share a performance. Between frames a capture is
 * smooth in velocity; a time outside the clip counts as the nearest end. */
#ifndef SPI_CLIPS_PERFORMANCE_H
#define SPI_CLIPS_PERFORMANCE_H

#include "client/clips/motion/clip.h"
#include "core/model/rig/rig.h"

typedef struct spi_performance {
    const spi_clip *clip; /* must outlive the performance */
    bool humanoid;        /* whether the bones' names told a rig */
    spi_rig rig;          /* indexes into the clip's skeleton; all absent unless `humanoid` */
    int center;           /* the bone that stands for the whole body */
    float height;         /* when standing */
    int up;               /* 0, 1 or 2, for X, Y or Z */
    float meters_per_unit;
    double first_time;
    double last_time;  /* equal to `first_time` if the clip is a single pose */
    bool travels;      /* else it is in place: the component stands still, at a speed of 0 */
    bool loops;        /* its last pose is its first, travel aside */
    float (*track)[3]; /* the component's position in each frame */
} spi_performance;

/* Where the component is. It neither turns nor scales, and stays at 0 along the up axis. */
typedef struct spi_travel {
    double position[3];
    double rotation[4]; /* x, y, z, w */
    float speed;        /* over the ground, in units a second */
} spi_travel;

/* Fails, leaving `performance` empty, when the rig cannot be told or has no size. */
bool spi_performance_open(spi_performance *performance, const spi_clip *clip, spi_error *error);

/* What the caller knows of the body, as from a profile. Zero means: tell it from the clip. */
typedef struct spi_body_hints {
    float height; /* in the file's units */
    bool has_up;
    int up; /* 0, 1 or 2 */
} spi_body_hints;

/* As spi_performance_open, but for any skeleton: a humanoid's rig is found if it can be, and is not
 * needed. `hints` may be NULL. */
bool spi_performance_open_any(spi_performance *performance, const spi_clip *clip,
                              const spi_body_hints *hints, spi_error *error);

/* A zeroed performance can be closed too. */
void spi_performance_close(spi_performance *performance);

/* The second at which the motion begins, of the clip as an engine plays it. An engine holds a keyed
 * clip still until its first key, but never gets a capture's reference pose. */
static inline double spi_performance_start(const spi_performance *performance) {
    return performance->clip->keyed ? performance->first_time : 0;
}

spi_travel spi_performance_travel(const spi_performance *performance, double time);

/* Writes the component-space pose of `count` bones: 3 numbers each to `positions` and, unless it is
 * NULL, 4 each (x, y, z, w) to `rotations`. `bones` holds indexes into the skeleton; NULL means the
 * first `count`. The cost depends only on `count`. */
void spi_performance_pose(const spi_performance *performance, double time, const int *bones,
                          size_t count, float *positions, float *rotations);

#endif
