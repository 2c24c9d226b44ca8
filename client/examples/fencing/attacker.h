/* The attacker: what an engine's animation would do, and what it tells Sixphase. */
#ifndef FENCING_ATTACKER_H
#define FENCING_ATTACKER_H

#include "connection.h"

/* A made-up animation: the blade is drawn back, swung, and brought back to rest. Nobody tells
 * Sixphase, the attacker or the defender which part of that is the blow. */
typedef struct move {
    const char *name;
    float direction[3]; /* of the swing */
    double wind_up;     /* seconds at rate 1 */
    double swing;
    double recovery;
} move;

/* What happens halfway through the wind-up. */
typedef enum twist {
    PLAIN,
    FEINT,    /* the montage is interrupted, and no blow comes */
    HIT_STOP, /* it freezes for a moment, and the blow comes late */
} twist;

typedef struct attack {
    const move *move;
    float rate;
    twist twist;
} attack;

typedef struct attacker {
    connection *link;
    attack attack;
    uint64_t montage; /* a new one for each attack */
    bool playing;
    double position;   /* seconds into the montage */
    double reach;      /* of the blade from rest, in centimetres along the swing */
    int frames;        /* since the attack began */
    int frozen_frames; /* left of a hit-stop */
    int rested_frames; /* since the montage stopped */
    bool window_is_open;
    bool may_hit; /* that window has not hit yet */
} attacker;

/* Opens its character. */
attacker attacker_enter(connection *link);

void attacker_begin(attacker *self, attack next);

/* Animates one frame, and submits its pose. */
void attacker_step(attacker *self, double now);

/* After that frame's flush: whether a blow lands in it, which one does at most once a hit window.
 */
bool attacker_lands(attacker *self);

/* Whether the attack and the pause after it are over. */
bool attacker_is_done(const attacker *self);

#endif
