/* A performance as a loop of frames, sampled once, so that a character's frame costs only the SDK's
 * calls. The loop's seam is reported as a teleport, and so is not read as a strike. A clip with no
 * actions is one action, of its own name and times. */
#ifndef SPI_CLI_CLIP_LOOP_H
#define SPI_CLI_CLIP_LOOP_H

#include "client/cli/play/clip_setup.h"

typedef struct spi_clip_loop {
    struct spi_clip_loop_frame *frames;
    size_t frame_count;
    float *positions; /* of each frame's bones */
    float *rotations; /* NULL unless a point has an offset */
    size_t bone_count;
    double hertz;
} spi_clip_loop;

/* The setup must outlive the loop. Free the loop even after a failure. */
bool spi_clip_loop_sample(spi_clip_loop *loop, const spi_clip_setup *setup, double hertz,
                          spi_error *error);

/* A zeroed loop can be freed too. */
void spi_clip_loop_free(spi_clip_loop *loop);

/* A place in the loop for the pair of twins with this number, far from its neighbours' places. */
size_t spi_clip_loop_place(const spi_clip_loop *loop, size_t pair);

/* Queues the game's `frame` for a character who began at `place`: any boundaries, a snapshot, and a
 * request for a play rate. */
sp_status spi_clip_loop_step(const spi_clip_loop *loop, sp_client *client, uint64_t character,
                             size_t place, uint64_t frame);

#endif
