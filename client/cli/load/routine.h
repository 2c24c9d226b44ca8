/* A performance as a loop of frames, sampled once, so that a character's frame costs only the SDK's
 * calls. The loop's seam is reported as a teleport, and so is not read as a strike. A clip with no
 * actions is one action. */
#ifndef SPI_CLI_ROUTINE_H
#define SPI_CLI_ROUTINE_H

#include "client/cli/play/clip_setup.h"

typedef struct spi_routine {
    struct spi_routine_frame *frames;
    size_t frame_count;
    float *positions; /* of each frame's bones */
    float *rotations; /* NULL unless a point has an offset */
    size_t bone_count;
    double hertz;
} spi_routine;

/* The setup must outlive the routine. Free the routine even after a failure. */
bool spi_routine_sample(spi_routine *routine, const spi_clip_setup *setup, double hertz,
                        spi_error *error);

/* A zeroed routine can be freed too. */
void spi_routine_free(spi_routine *routine);

/* A place in the loop for the pair of twins with this number, far from its neighbours' places. */
size_t spi_routine_place(const spi_routine *routine, size_t pair);

/* Queues the game's `frame` for a character who began at `place`: any boundaries, a snapshot, and a
 * request for a play rate. */
sp_status spi_routine_step(const spi_routine *routine, sp_client *client, uint64_t character,
                           size_t place, uint64_t frame);

#endif
