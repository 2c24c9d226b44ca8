/* A motion that needs no file: a humanoid stands, walks, stops, punches and rests.
 *
 * It has Unreal's bone names, centimetres and Z up, and is the same on every call. Its last pose
 * is its first, some steps further on, so it can loop. */
#ifndef SPI_CLIPS_DEMO_MOTION_H
#define SPI_CLIPS_DEMO_MOTION_H

#include "client/clips/motion/clip.h"

enum {
    SPI_DEMO_PUNCH_COUNT = 3
};

/* Times are the clip's, in seconds. */
typedef struct spi_demo_punch {
    const char *name; /* fit for an action's context */
    bool left;        /* which hand */
    double start;     /* the wind-up begins */
    double strike;    /* the fist is fastest */
    double end;       /* the fist is at rest again */
} spi_demo_punch;

/* In order of time. They do not overlap. */
extern const spi_demo_punch spi_demo_punches[SPI_DEMO_PUNCH_COUNT];

/* Fails only when memory runs out, and leaves `clip` empty then. */
bool spi_demo_motion(spi_clip *clip, spi_error *error);

#endif
