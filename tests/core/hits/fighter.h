/* A made-up fighter, 1.8 m tall, and moves whose hits are known. It is in metres, with Y up, and
 * faces along Z with its left toward X. */
#ifndef TESTS_HITS_FIGHTER_H
#define TESTS_HITS_FIGHTER_H

#include <stdbool.h>
#include <stddef.h>

typedef enum fighter_part {
    FIGHTER_BODY, /* which carries all the others */
    FIGHTER_HEAD,
    FIGHTER_LEFT_HAND,
    FIGHTER_RIGHT_HAND,
    FIGHTER_LEFT_FOOT,
    FIGHTER_RIGHT_FOOT,
    FIGHTER_SWORD_TIP, /* which the right hand carries */
    FIGHTER_PARTS,
} fighter_part;

/* From one time to another, a part glides to this place beside its place in the guard. */
typedef struct fighter_key {
    fighter_part part;
    float from;
    float to;
    float place[3];
} fighter_key;

typedef struct fighter_blow {
    fighter_part part;
    float peak;
} fighter_blow;

typedef struct fighter_move {
    const char *name;
    float seconds;
    fighter_blow blows[4]; /* in order, up to one with no peak */
    fighter_key keys[12];  /* those of a part in order, up to one that takes no time */
    bool armed;            /* with a sword */
    bool needs_its_name;   /* to be told from a move that is no attack */
    float turns;           /* of the whole body, from 0.4 to 1.2 s */
    float speed;           /* at which it runs */
} fighter_move;

enum {
    FIGHTER_MOVES = 26
};

extern const fighter_move fighter_moves[FIGHTER_MOVES];

const fighter_move *fighter_move_named(const char *name);
size_t fighter_blow_count(const fighter_move *move);

void fighter_pose(const fighter_move *move, float time, float places[FIGHTER_PARTS][3]);

#endif
