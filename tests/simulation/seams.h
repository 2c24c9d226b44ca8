/* Where each character's poses went from one world to the next. A new world knows nothing of the
 * motion so far, so only there may a game's events differ from those of a calm run. */
#ifndef TESTS_SIMULATION_SEAMS_H
#define TESTS_SIMULATION_SEAMS_H

#include "tests/simulation/script.h"

typedef struct sim_seams {
    bool at[MAX_CHARACTERS][MAX_FRAMES]; /* the first frame that a new world was given */
    size_t admissions;                   /* of characters that a server had had no room for */

    uint64_t sent_by[MAX_FRAMES]; /* ticks, by the end of each frame */
    uint64_t rebuilds;
    bool overflows[MAX_CHARACTERS];
} sim_seams;

/* Call it at the end of each frame, with the client's state before that and now. */
void seams_follow(sim_seams *seams, const sp_client *client, int frame, const sp_state *before,
                  const sp_state *now);

/* Whether the character has one from `before` frames before this time to `after` frames after. */
bool seams_are_near(const sim_seams *seams, uint64_t character, double time, int before, int after);

#endif
