/* Judges a game's log against that of a `calm` run of the same script. */
#ifndef TESTS_SIMULATION_REFEREE_H
#define TESTS_SIMULATION_REFEREE_H

#include "tests/simulation/player.h"

/* Whether the game could not have told the two runs apart, but for when the events came. */
bool is_identical(const sim_game *game, const sim_game *calm);
void expect_identical(const sim_game *game, const sim_game *calm);

/* Each cycle obeys the grammar, has a higher number than the last, and ends exactly once. */
void expect_whole_cycles(const sim_game *game);

/* Each hit's window that opens closes exactly once. */
void expect_whole_hits(const sim_game *game);

/* All that a game is promised whatever befalls its servers:
 * - whole cycles, whose responses carry the contexts of the open windows;
 * - the same answers to its play-rate requests, the same pinned forecasts and hits, and whole
 * learned ones;
 * - each pose analyzed once, and the same peaks and footfalls but at a seam;
 * - no refusal but for lack of room, and news of each recovery after news of each loss. */
void expect_survival(const sim_game *game, const sim_game *calm);

#endif
