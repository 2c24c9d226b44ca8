/* What holds of a session's events whatever it is sent. */
#ifndef TESTS_CORE_INVARIANTS_H
#define TESTS_CORE_INVARIANTS_H

#include "core/model/event.h"

/* Zeroed, it has seen no event of its region. */
typedef struct region_history {
    sp_stage stage;
    uint32_t cycle;
    uint32_t stroke;
    double time;
} region_history;

/* Takes the next response, cycle end or forecast of one region that reports all stages. Returns
 * NULL, or the invariant that the event breaks. */
const char *broken_invariant(region_history *history, const sp_event *event);

/* Zeroed, no hit of its region is open. */
typedef struct hit_history {
    uint32_t open; /* bit n: hit n */
    uint64_t montages[SP_MAX_HITS + 1];
} hit_history;

/* Likewise, for the next opening or close of one region's hits. A play that has ended may close its
 * own after the next has started, but always before that one opens any. */
const char *broken_hit_invariant(hit_history *history, const sp_hit_window *window);

/* Zeroed, it has seen no footfall of its foot. Zero it again after a reset. */
typedef struct foot_history {
    bool seen;
    bool down;
    double detected_at;
} foot_history;

/* Likewise, for the next footfall of one foot, and for any play rate. */
const char *broken_footfall_invariant(foot_history *history, const sp_footfall *footfall);
const char *broken_offset_invariant(const sp_foot_offset *foot, double height);
const char *broken_rate_invariant(const sp_play_rate *answer);

#endif
