/* Plays a clip through the real core, in this process, as a game would at about 60 Hz. */
#ifndef SPI_CLI_LOCAL_PLAY_H
#define SPI_CLI_LOCAL_PLAY_H

#include "client/clips/performance.h"
#include "core/model/event.h"

typedef struct spi_local_play_tick {
    double clip_time;
    double seconds; /* since the tick before; 0 if the pose jumped, as at the start */
    size_t pass;    /* from 0 */
} spi_local_play_tick;

typedef struct spi_local_play {
    const sp_profile *profile;          /* whose bones the clip has */
    const spi_performance *performance; /* of more than one frame */
    /* Times that it is played. A clip that loops runs on; any other jumps back, and says so. */
    size_t passes;
    spi_sink sink;
    /* May be NULL. Called with the sink's user, after that tick's events. */
    void (*after_tick)(void *user, const spi_local_play_tick *tick);
} spi_local_play;

/* The seconds of one pass. Of a longer clip, only the first ten minutes are played. */
double spi_local_play_length(const spi_performance *performance);

bool spi_play_locally(const spi_local_play *play, spi_error *error);

/* Plays the clip once as a montage, and gives the strikes that the world has learned from it. They
 * are in an action's order, and `strikes` has room for SPI_MAX_STRIKES a region. */
bool spi_learn_montage(const sp_profile *profile, const spi_performance *performance,
                       spi_strike *strikes, size_t *count, spi_error *error);

#endif
