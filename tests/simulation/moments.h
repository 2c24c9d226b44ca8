/* Judges the events that tell when something happened, against those of a `calm` run. */
#ifndef TESTS_SIMULATION_MOMENTS_H
#define TESTS_SIMULATION_MOMENTS_H

#include "tests/simulation/player.h"

/* Away from the game's seams, each run has each of the other's exactly once. */
void expect_the_same_peaks(const sim_game *game, const sim_game *calm);
void expect_the_same_footfalls(const sim_game *game, const sim_game *calm);

/* Learned ones too, so it holds only if no seam has cut a play that teaches them. */
void expect_the_same_hits(const sim_game *game, const sim_game *calm);

#endif
