/* How an actor is seen in a square picture. It always faces to the right. */
#ifndef SPI_CLI_CAMERA_H
#define SPI_CLI_CAMERA_H

#include "client/cli/review/actor.h"

enum {
    SPI_PICTURE_SIZE = 200
};

/* A stretch of a clip, or a moment if its ends are equal. */
typedef struct spi_shot {
    double from;
    double to;
    const spi_part *part; /* that is marked, with its path through the stretch; or NULL */
} spi_shot;

typedef struct spi_camera {
    bool from_above; /* else from the actor's right */
    vec3s middle;
    vec3s right; /* the world's directions that are the picture's */
    vec3s up;
    float scale; /* pixels to a unit */
} spi_camera;

typedef struct spi_pixel {
    double x;
    double y;
} spi_pixel;

/* Takes in the poses at both ends of the shot, and the path. Both views have the same scale. */
spi_camera spi_camera_aim(const spi_actor *actor, spi_shot shot, bool from_above);

spi_pixel spi_camera_see(const spi_camera *camera, vec3s place);

/* A path is drawn in this many steps, through the times 0 to that. */
int spi_shot_steps(spi_shot shot);
double spi_shot_time(spi_shot shot, int step);

#endif
