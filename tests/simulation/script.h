/* What a game does in each frame. It depends on the seed alone, never on what comes back.
 *
 * Each character with hands lives in beats of its own length. In a beat it opens a window, moves
 * both hands once, and rests. */
#ifndef TESTS_SIMULATION_SCRIPT_H
#define TESTS_SIMULATION_SCRIPT_H

#include <stdbool.h>

#include "sixphase.h"

enum {
    FRAME_RATE = 60,
    MAX_FRAMES = 20 * FRAME_RATE,
};

enum {
    BOXER,     /* plays two actions in turn, which the server learns */
    JABBER,    /* plays a pinned action, and changes its rate */
    DANCER,    /* plays a new montage in each beat, with the right hand only */
    GUARD,     /* holds one montage open from first to last */
    FEINTER,   /* plays the pinned action: cancelled, interrupted, with a hit-stop, and in a loop */
    STRIDER,   /* has no hands, and walks on planted feet */
    BYSTANDER, /* only takes up a session, which it gives back after a third of the script */
    ONLOOKER,  /* the same, so that there is then room for more than an extra */
    FIRST_EXTRA, /* and up: one for each beat, which is closed in mid-stroke */
    MAX_CHARACTERS = 32,
};

typedef struct sim_script {
    uint64_t seed;
    int frames; /* in the last of which everybody is closed */
} sim_script;

/* Makes one frame's calls, and flushes. A call that runs out of memory is made again. */
void script_play(const sim_script *script, sp_client *client, int frame);

/* The context that a region's responses carry at a time. */
const char *script_context(const sim_script *script, uint64_t character, const char *region,
                           double time);

#endif
