/* Plays the game's part against a real world, and keeps every event. */
#ifndef TESTS_CORE_WORLD_DRIVER_H
#define TESTS_CORE_WORLD_DRIVER_H

#include "core/world/world.h"
#include "tests/core/motions.h"
#include "tests/support/event_log.h"
#include "tests/support/test.h"

typedef struct test_game {
    spi_world *world;
    uint64_t character; /* that the next commands are for */
    bool holds_ticks;   /* if not, each command is a tick of its own */
    spi_error error;    /* of the last refusal */
    test_event_log log;
    char story[512];
} test_game;

/* "arm": one region of that name, which follows the bone hand_r. */
sp_profile arm_profile(void);

/* A world with no profile. The options' sink is filled in. */
test_game *game_with_options(spi_world_options options);
/* A world with this profile, in which character 1 is open. */
test_game *game_with(sp_profile profile);
void game_end(test_game *game);

sp_status game_try(test_game *game, spi_command command);
sp_status game_try_open(test_game *game, spi_open open);

/* Each of these must be accepted. */
void game_run(test_game *game, spi_command command);
void game_snapshot(test_game *game, spi_snapshot snapshot);
void game_pose(test_game *game, double time, double x);             /* of a profile with one bone */
void game_play(test_game *game, motion *x, double from, double to); /* at 60 Hz */
void game_boundary(test_game *game, spi_boundary_spec boundary);

#define BOUNDARY(game, ...) game_boundary((game), (spi_boundary_spec){__VA_ARGS__})

/* One region's events, or every region's for NULL: each stage as its initial, and each cycle's end
 * as its reason in brackets, such as "OAPB(cancelled)". A SETTLE just before a REVERSE depends on
 * the tick rate, and is left out. */
const char *game_story(test_game *game, const char *region);

/* The `nth` such event, counted from 0, which must exist. */
const sp_response *game_response(const test_game *game, sp_stage stage, size_t nth);
const sp_cycle_end *game_cycle_end(const test_game *game, size_t nth);

#endif
