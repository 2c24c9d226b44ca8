/* A walk or a run, counted in strides so that it can be blended in step with another. */
#ifndef SPI_CLI_MOVE_H
#define SPI_CLI_MOVE_H

#include "client/cli/slide/gait.h"

/* A zeroed one is no move. */
typedef struct spi_move {
    const spi_clip *clip;
    spi_gait gait;
    int strides;    /* in its loop */
    double seconds; /* of a stride at rate 1 */
    double start;   /* the strides from its loop's start to the middle of the first foot's stance */

    /* Where a viewer takes each point of the feet to be on the ground. That is more than the gait
     * has planted, since a keyed foot is seen to slip at the very times that the gait leaves out.
     */
    bool down[SPI_MAX_SOLE_POINTS][SPI_GAIT_SAMPLES];
    double speed; /* of the body at rate 1, at which those points slide least */
} spi_move;

/* Replaces the move with the performance's, unless that has no steady strides. It borrows the legs
 * and the clip. Fails only when memory runs out. */
bool spi_move_try(spi_move *move, const spi_legs *legs, const spi_performance *performance,
                  spi_error *error);
void spi_move_free(spi_move *move);

/* A point of the legs after so many strides. */
vec3s spi_move_place(const spi_move *move, size_t point, double strides);
bool spi_move_is_down(const spi_move *move, size_t point, double strides);

#endif
