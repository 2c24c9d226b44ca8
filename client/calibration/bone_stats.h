/* What each bone does over all of a set's clips, for telling feet where names do not. */
#ifndef SPI_CALIBRATION_BONE_STATS_H
#define SPI_CALIBRATION_BONE_STATS_H

#include "client/clips/motion/clip.h"

typedef struct spi_bone_stats {
    float length;   /* to its parent, in heights; 0 for the top of the body */
    float grounded; /* for an end, the share of the time that it is about the lowest of them */
    float level;    /* its mean place along the up axis, in heights */
    float at_zero;  /* the share of the time that it is about at 0 along that axis */
    bool in_body;   /* not an IK target, a prop or a mesh's node */
    bool is_end;    /* in the body, with none of the body hanging from it */
    bool steps;     /* in some clip it is often on the floor, and also lifts and swings */
} spi_bone_stats;

typedef struct spi_span {
    float low;
    float high;
} spi_span;

/* How near and how far apart two bones come, in the clips' units. */
spi_span spi_bone_distances(const spi_clip_set *set, int bone, int other);

/* Fills one for each bone. `up` is 0, 1 or 2, and `height` is above 0. */
void spi_measure_bones(const spi_clip_set *set, int up, float height, spi_bone_stats *stats);

#endif
