/* The defender, who knows of an attack only what Sixphase says. */
#ifndef FENCING_DEFENDER_H
#define FENCING_DEFENDER_H

#include <stdbool.h>

#include <sixphase.h>

/* A guard takes time to rise, holds for a moment, and takes time to drop. Once begun, it cannot be
 * stopped or begun again. All are in seconds. */
#define GUARD_RISE 0.15
#define GUARD_HOLD 0.15
#define GUARD_DROP 0.30

enum {
    MAX_STRIKES = 16 /* of one region in one action */
};

/* How to parry from responses: begin the guard `wait` seconds after this stroke is seen to enter
 * this stage, or at once if the news comes later than that. */
typedef struct reflex {
    sp_stage stage;
    uint32_t stroke; /* 1 is the wind-up, and 2 the swing */
    double wait;
} reflex;

/* Zeroed, it parries from forecasts. Given a reflex, it parries from responses. */
typedef struct defender {
    reflex reflex;
    struct plan {
        bool stands;
        uint64_t montage;
        double begin_at;
        double useless_after;
    } plans[MAX_STRIKES]; /* one for each strike of an action */
    double guard_up_at;
    double ready_at; /* for the next guard; 0 until it has begun one */
} defender;

void defender_hear(defender *self, const sp_event *event);

/* Begins a guard if one is due, and returns whether it did. */
bool defender_step(defender *self, double now);

bool defender_is_guarding(const defender *self, double now);

#endif
