/* The choreography of the demo motion: where its hips, hands and feet should be at each moment.
 * Lengths are in centimetres and angles in degrees; X is forward, Y right and Z up. */
#ifndef SPI_CLIPS_DEMO_SCRIPT_H
#define SPI_CLIPS_DEMO_SCRIPT_H

#include "client/clips/geometry.h"

enum {
    SPI_DEMO_SECONDS = 8
};

/* Along the sole, from the spot under the ankle. */
#define SPI_DEMO_HEEL (-6.0f)
#define SPI_DEMO_BALL 14.0f

typedef struct spi_demo_foot {
    float forward; /* of the spot under the ankle, were the foot flat */
    float lift;
    float pitch; /* positive with the heel up */
    float pivot; /* the point of the sole that the pitch leaves in place */
} spi_demo_foot;

/* Pairs are left, then right. */
typedef struct spi_demo_cue {
    vec3s pelvis;
    float twist;    /* of the chest; positive with the left shoulder forward */
    float lean;     /* forward */
    vec3s hands[2]; /* from the shoulder */
    spi_demo_foot feet[2];
} spi_demo_cue;

spi_demo_cue spi_demo_cue_at(float time);

#endif
