/* Plays a clip through the SDK, in this process, as a game would at about 60 Hz. */
#ifndef SPI_CALIBRATION_LOCAL_PLAY_H
#define SPI_CALIBRATION_LOCAL_PLAY_H

#include "client/clips/motion/performance.h"
#include "core/model/limits.h"
#include "core/model/profile_spec.h"

enum {
    SPI_LONGEST_PASS = 600 /* seconds */
};

#define SPI_SHORTEST_CLIP 0.15 /* seconds; no stride is quicker */
#define SPI_SETTLING_TIME 4.0  /* seconds of play in which the core finds its floors */

typedef struct spi_local_play_tick {
    double clip_time;
    double seconds; /* since the tick before; 0 if the pose jumped, as at the start */
    size_t pass;    /* from 0 */
    double time;    /* the game's, which events have */
} spi_local_play_tick;

typedef struct spi_local_play {
    const sp_profile *profile;          /* whose bones the clip has */
    const spi_performance *performance; /* of more than one frame */
    /* Times that it is played. A clip that loops runs on; any other jumps back, and says so. */
    size_t passes;
    void (*take_event)(void *user, const sp_event *event);
    void (*after_tick)(void *user, const spi_local_play_tick *tick); /* may be NULL */
    void *user;
    bool standing; /* the game does not move the character, so its feet are in no gait */
} spi_local_play;

/* The seconds of one pass. Of a longer clip, only the first ten minutes are played. */
double spi_local_play_length(const spi_performance *performance);

bool spi_play_locally(const spi_local_play *play, spi_error *error);

/* Set the profile, whose regions the strikes borrow their names from, and zero the rest. */
typedef struct spi_learned_montage {
    const sp_profile *profile;
    sp_strike strikes[SPI_MAX_REGIONS * SPI_MAX_STRIKES]; /* in order of region, and then of time */
    size_t count;
} spi_learned_montage;

/* Plays the clip once as a montage, and gives the strikes that the world has learned from it. */
bool spi_learn_montage(const spi_performance *performance, spi_learned_montage *learned,
                       spi_error *error);

#endif
