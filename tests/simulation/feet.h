/* Judges what a game is told of the strider's feet. */
#ifndef TESTS_SIMULATION_FEET_H
#define TESTS_SIMULATION_FEET_H

#include "tests/simulation/player.h"

/* Each foot lands and lifts in turn, unless a seam lies between. */
void expect_alternating_footfalls(const sim_game *game);

/* Each pose has one offset for each foot, in order, which is short and only turns it about the up
 * axis. So no pose is analyzed twice, and none is lost unless the game's allocator has failed. */
void expect_an_offset_for_each_pose(const sim_game *game);

/* The most seconds that lay between a pose and its offset. */
double longest_wait(const sim_game *game);

#endif
