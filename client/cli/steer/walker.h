/* A game's character: the stick moves its body, and a blend of its moves follows as it can. */
#ifndef SPI_CLI_WALKER_H
#define SPI_CLI_WALKER_H

#include <complex.h>

#include "client/cli/steer/moves.h"
#include "client/cli/steer/stick.h"

/* A place on the ground, or a way along it, by the two axes that follow the up axis. */
typedef double complex spi_ground;

/* Set the first two, and zero the rest. */
typedef struct spi_walker {
    const spi_moves *moves;
    double scale;

    spi_ground place;
    double heading; /* radians about the up axis */
    double effort;  /* as a wish's, which it follows */
    double speed;   /* units a second */
    double moving;  /* the gaits' weight against the idle */
    double running; /* the run's weight against the walk */
    double strides; /* that it has played */
} spi_walker;

void spi_walker_steer(spi_walker *walker, spi_wish wish, double seconds);

/* The rate of a team that has measured both clips, and divides by the blend's true speed. */
double spi_walker_tuned_rate(const spi_walker *walker);

/* Plays on, and writes each point of the legs in component space. `down` tells of each point of
 * the feet whether the clips have it on the ground; none is while the idle has any weight. */
void spi_walker_animate(spi_walker *walker, double rate, double seconds, vec3s *points, bool *down);

sp_component spi_walker_component(const spi_walker *walker);

/* The ground beneath a point of component space. */
spi_ground spi_walker_ground(const spi_walker *walker, vec3s point);

#endif
