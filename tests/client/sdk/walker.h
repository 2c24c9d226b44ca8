/* A walk whose truth is known. Its clip lasts 1 s. Foot "left" lands at 0 s and "right" at 0.5 s,
 * and each then moves back along X at the ground speed. Z is up. */
#ifndef TESTS_CLIENT_SDK_WALKER_H
#define TESTS_CLIENT_SDK_WALKER_H

#include "sixphase.h"

#define WALKER_GROUND_SPEED 120.0
#define WALKER_STANCE 0.6 /* seconds of the clip */

/* Zero all but what the game chooses. */
typedef struct test_walker {
    float speed; /* of its component, along X */
    float rate;
    int frame; /* at 60 Hz */
    double played;
    double travelled;
} test_walker;

/* Profile "walker", in the measured mode: two feet and no region. */
sp_profile walker_profile(void);

void walker_advance(test_walker *walker);

/* It borrows `walker`. */
sp_pose_source walker_source(test_walker *walker);

/* Advances, and submits that pose as a snapshot. */
void walker_step(test_walker *walker, sp_client *client, uint64_t character);

void walker_ask_rate(const test_walker *walker, sp_client *client, uint64_t character);

#endif
