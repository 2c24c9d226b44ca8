/* A performance as a loop of frames, sampled once, so that a character's frame costs only the SDK's
 * calls. The loop's seam is reported as a teleport, and so is not read as a strike. */
#ifndef SPI_CLI_ROUTINE_H
#define SPI_CLI_ROUTINE_H

#include "client/cli/run/run.h"
#include "client/clips/performance.h"
#include "sixphase.h"

/* All is borrowed, and must outlive any routine that is made of it. */
typedef struct spi_motion {
    const spi_performance *performance;
    const spi_run_action *actions; /* not overlapping */
    size_t action_count;
} spi_motion;

typedef struct spi_routine {
    struct spi_routine_frame *frames;
    size_t frame_count;
    float *positions; /* of each frame's bones */
    size_t bone_count;
    double hertz;
} spi_routine;

/* `bones` are a session's required bones. Free the routine even after a failure. */
bool spi_routine_sample(spi_routine *routine, const spi_motion *motion, double hertz,
                        const char *const *bones, size_t bone_count, spi_error *error);

/* A zeroed routine can be freed too. */
void spi_routine_free(spi_routine *routine);

/* A place in the loop for the pair of twins with this number, far from its neighbours' places. */
size_t spi_routine_place(const spi_routine *routine, size_t pair);

/* Queues the game's `frame` for a character who began at `place`: any boundaries, a snapshot, and a
 * request for a play rate. */
sp_status spi_routine_step(const spi_routine *routine, sp_client *client, uint64_t character,
                           size_t place, uint64_t frame);

#endif
