/* Snapshots whose times are not quite those of their poses. */
#include <math.h>

#include "tests/core/walker.h"

#define STRIKE_TIME 1.025
#define STRIKE_SPEED (1.875 * 95 / 0.25)

/* Asserts that just one peak was as fast as a strike, and gives it. */
static const sp_response *only_strike(const test_game *game) {
    const sp_response *strike = NULL;
    int count = 0;
    for (const sp_event *event = game->log.events; event < game->log.events + game->log.count;
         event++) {
        if (event->kind == SP_EVENT_RESPONSE && event->response.stage == SP_STAGE_PEAK &&
            event->response.speed > 0.6 * STRIKE_SPEED) {
            strike = &event->response;
            count++;
        }
    }
    ck_assert_int_eq(count, 1);
    return strike;
}

/* ---- Wild times ------------------------------------------------------------------------------ */

/* Seconds that are added to the times of some frames in a row. */
static const double WILD[][3] = {{2000},       {30},       {9e9},     {2000, 2000},
                                 {30, 30, 30}, {2000, 50}, {50, 2000}};

static double wild_time(const double *wild, int first, int frame) {
    return frame / 60.0 + (frame >= first && frame < first + 3 ? wild[frame - first] : 0);
}

/* Wherever they fall but on the strike itself, and whether ticks are single or all one. */
TEST_EACH(wild_times_lose_no_strike_and_leave_no_cycle_open, SPI_COUNT(WILD)) {
    for (int first = 0; first < 110; first += first == 54 ? 12 : 1) {
        test_game *game = game_with(arm_profile());
        game->holds_ticks = first % 2;
        for (int frame = 0; frame < 150; frame++) {
            game_pose(game, wild_time(WILD[_i], first, frame), punch(frame / 60.0));
        }
        assert_near(only_strike(game)->time, STRIKE_TIME, 0.01);
        ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 1);
        assert_near(game_cycle_end(game, 0)->main_peak_time, STRIKE_TIME, 0.01);
        for (size_t i = 0; i < game->log.count; i++) {
            const sp_event *event = &game->log.events[i];
            ck_assert(event->kind != SP_EVENT_RESPONSE ||
                      event->response.time <= event->response.detected_at);
        }
        game_end(game);
    }
}

TEST_EACH(a_preview_comes_back_from_a_wild_time_that_it_was_advanced_to_or_not, 2) {
    test_game *game = game_with(arm_profile());
    ck_assert_int_eq(game_try_open(game, (spi_open){"arm", .preview = true}), SP_OK);
    for (int frame = 0; frame < 150; frame++) {
        double time = wild_time(WILD[0], 12, frame);
        game_pose(game, time - 0.005, 0);
        game_pose(game, time, punch(frame / 60.0));
        game_run(game,
                 (spi_command){SPI_COMMAND_ADVANCE, .advance_time = _i ? time : frame / 60.0});
    }
    ck_assert_str_eq(game_story(game, NULL), PUNCH "(settled)");
    game_end(game);
}

TEST(blends_that_are_told_around_a_wild_time_keep_their_place) {
    test_game *game = game_with(arm_profile());
    game_play(game, punch, 0, 0.2);
    BOUNDARY(game, SPI_MONTAGE_START, .montage = 1, .blend_in = 0.1f);
    game_pose(game, 2000, 0);
    game_play(game, punch, 0.2, 0.8);
    game_pose(game, 2000, punch(0.8));
    BOUNDARY(game, SPI_MONTAGE_BLEND_OUT, .montage = 1);
    game_play(game, punch, 0.8, 2.5);
    ck_assert_uint_eq(game_cycle_end(game, 0)->main_stroke, 1);
    game_end(game);
}

/* Asserts that a walk's feet landed twice a second, on time, in the log's four seconds. */
static void assert_steady_steps(const test_game *game, double start, double within) {
    int landings = 0;
    for (const sp_event *event = game->log.events; event < game->log.events + game->log.count;
         event++) {
        if (event->kind == SP_EVENT_FOOTFALL && event->footfall.down) {
            assert_near(remainder(event->footfall.time - start, 0.5), 0, within);
            landings++;
        }
    }
    ck_assert_int_eq(landings, 8);
}

TEST_EACH(feet_step_and_are_planted_as_before_after_wild_times, 30) {
    test_walker walker = walker_planting(2, SP_AXIS_Z, true);
    walker_play(&walker, 3 + _i / 30.0);
    walker.time += 2000;
    walker_play(&walker, (1 + _i % 3) / 60.0);
    walker.time -= 2000;
    event_log_clear(&walker.game->log);
    walker_play(&walker, 4.25 - walker.time);
    for (size_t i = 0; i < walker.game->log.count; i++) {
        const sp_event *event = &walker.game->log.events[i];
        ck_assert(event->kind != SP_EVENT_FOOTFALL || event->footfall.time <= walker.time);
    }
    event_log_clear(&walker.game->log);
    walker_play(&walker, 4);
    assert_steady_steps(walker.game, 0, 0.05);
    const sp_foot_offset *stance = &walker.game->log.events[walker.game->log.count - 2].foot_offset;
    ck_assert(stance->index == 0 && stance->planted);
    assert_near(walker_ask(&walker).rate, 1, 0.02);
    game_end(walker.game);
}
