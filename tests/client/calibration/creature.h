/* A keyed stride of one second, for a creature whose bones' names tell nothing. It is Y up, and
 * has a tail that drags on the floor, a still helper there, and an IK target for each foot. */
#ifndef TESTS_CALIBRATION_CREATURE_H
#define TESTS_CALIBRATION_CREATURE_H

#include "client/clips/motion/clip.h"

typedef enum creature_manner {
    CREATURE_WALKS,
    CREATURE_PAWS,    /* only its first foot moves */
    CREATURE_PAUSES,  /* it takes its stride in the first two thirds, and then stands */
    CREATURE_TURNS,   /* its left and right feet go opposite ways */
    CREATURE_MARCHES, /* its feet only lift */
} creature_manner;

typedef struct creature {
    const char *name; /* of the clip */
    int legs;         /* an even number; leg 3 ends in the bone "c3" */
    float speed;      /* of a planted foot, under the body */
    float travel;     /* of the body, in a second */
    creature_manner manner;
    bool single_pose;
} creature;

spi_clip creature_clip(creature kind);

void creature_write_bvh(creature kind, const char *path);

#endif
