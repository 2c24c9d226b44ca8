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

/* ---- Whole keys ------------------------------------------------------------------------------ */

static const double KEY_RATES[] = {12, 24, 30};
static const double TICK_RATES[] = {30, 45, 50, 60, 64, 72, 90, 144};

TEST_EACH(poses_that_snap_to_whole_keys_strike_once, SPI_COUNT(KEY_RATES) * SPI_COUNT(TICK_RATES)) {
    double keys = KEY_RATES[_i % 3];
    double hertz = TICK_RATES[_i / 3];
    for (int phase = 0; phase < 8; phase++) {
        test_game *game = game_with(arm_profile());
        double start = phase / 97.0;
        for (int tick = 0; tick < 2.2 * hertz; tick++) {
            game_pose(game, tick / hertz,
                      punch(floor((tick / hertz - start) * keys + 1e-6) / keys));
        }
        assert_near(only_strike(game)->time, start + STRIKE_TIME, 0.5 / keys + 1 / hertz);
        assert_near(only_strike(game)->speed, STRIKE_SPEED, 0.22 * STRIKE_SPEED);
        game_end(game);
    }
}

TEST_EACH(a_hitch_among_whole_keys_is_not_taken_for_one_key, 10) {
    test_game *game = game_with(arm_profile());
    for (int tick = 0; tick < 200; tick += tick == 120 + _i ? 5 : 1) {
        game_pose(game, tick / 50.0, swing(floor(tick * 0.6) / 30));
        if (tick == 100) {
            event_log_clear(&game->log);
        }
    }
    for (size_t peak = 0; peak < 4; peak++) {
        ck_assert_float_lt(game_response(game, SP_STAGE_PEAK, peak)->speed,
                           1.7f * 80 * (float)M_PI);
    }
    game_end(game);
}

TEST(hit_stops_of_one_tick_are_not_taken_for_late_keys) {
    test_game *game = game_with(arm_profile());
    BOUNDARY(game, SPI_MONTAGE_START, .montage = 1);
    double position = 0;
    for (int tick = 0; tick < 180; tick++) {
        float rate = tick % 10 == 9 ? 0 : 1;
        BOUNDARY(game, SPI_RATE_CHANGE, .montage = 1, .play_rate = rate);
        position += rate / 60.0;
        game_pose(game, tick / 60.0, punch(position));
    }
    assert_near(only_strike(game)->speed, STRIKE_SPEED, 0.03 * STRIKE_SPEED);
    ck_assert_str_eq(game_story(game, NULL), PUNCH "(settled)");
    game_end(game);
}

/* Its times are just those of 30 whole keys, but its poses are of those times. */
TEST_EACH(an_engine_that_updates_30_times_a_second_is_believed, SPI_COUNT(TICK_RATES)) {
    test_game *game = game_with(arm_profile());
    double hertz = TICK_RATES[_i];
    double shown = 0;
    for (int tick = 0; tick < 2.5 * hertz; tick++) {
        shown = floor(tick * 30 / hertz) > floor((tick - 1) * 30 / hertz) ? tick / hertz : shown;
        game_pose(game, tick / hertz, punch(shown));
    }
    assert_near(only_strike(game)->time, STRIKE_TIME, 0.01);
    ck_assert_str_eq(game_story(game, NULL), PUNCH "(settled)");
    game_end(game);
}

TEST(a_region_in_world_space_strikes_once_on_whole_keys_while_it_travels) {
    sp_profile profile = arm_profile();
    sp_region arm = profile.regions[0];
    arm.flags = SP_REGION_WORLD_SPACE;
    profile.regions = &arm;
    test_game *game = game_with(profile);
    for (int tick = 0; tick < 110; tick++) {
        const float hand[] = {(float)punch(floor(tick * 0.6) / 30), 20, 120};
        const double component[] = {4.0 * tick, 0, 0, 0, 0, 0, 1, 1, 1, 1};
        game_snapshot(game, (spi_snapshot){tick / 50.0, .positions = hand, 3,
                                           .component = component, SPI_COUNT(component)});
    }
    assert_near(only_strike(game)->speed, STRIKE_SPEED + 200, 0.05 * STRIKE_SPEED);
    game_end(game);
}

/* Every second tick, and then every third: a step that is one tick longer is not always a late key.
 */
TEST(a_new_rate_of_updates_is_a_new_beat) {
    test_game *game = game_with(arm_profile());
    for (int tick = 0; tick < 360; tick++) {
        game_pose(game, tick / 60.0, swing((tick - tick % (tick < 180 ? 2 : 3)) / 60.0));
    }
    for (size_t peak = 1; peak < 12; peak++) {
        assert_near(game_response(game, SP_STAGE_PEAK, peak)->time, 0.5 * (double)peak, 0.04);
        assert_near(game_response(game, SP_STAGE_PEAK, peak)->speed, 80 * M_PI, 10);
    }
    game_end(game);
}

/* ---- Float clocks ---------------------------------------------------------------------------- */

/* Their grains are 4, 8, 16, 31 and 62 ms. */
static const double DAYS[] = {0.5, 1, 2, 4, 8};

TEST_EACH(an_old_float_clock_doubles_no_strike, SPI_COUNT(DAYS) * SPI_COUNT(TICK_RATES)) {
    double hertz = TICK_RATES[_i / 5];
    for (int phase = 0; phase < 8; phase++) {
        test_game *game = game_with(arm_profile());
        game->holds_ticks = phase % 2;
        double start = DAYS[_i % 5] * 86400 + phase / 97.0;
        for (int tick = 0; tick < 2.2 * hertz; tick++) {
            game_pose(game, (float)(start + tick / hertz), punch(tick / hertz));
        }
        assert_near(only_strike(game)->time - start, STRIKE_TIME, 0.005 + 0.008 * DAYS[_i % 5]);
        game_end(game);
    }
}

TEST_EACH(poses_that_are_made_from_a_float_clock_are_believed, 4) {
    test_game *game = game_with(arm_profile());
    double start = DAYS[_i] * 86400;
    for (int tick = 0; tick < 150; tick++) {
        double time = (float)(start + tick / 60.0);
        game_pose(game, time, punch(time - start));
    }
    assert_near(only_strike(game)->time - start, STRIKE_TIME, 0.005);
    ck_assert_str_eq(game_story(game, NULL), PUNCH "(settled)");
    game_end(game);
}

TEST_EACH(a_walk_keeps_its_steps_and_its_rate_on_a_float_clock_or_whole_keys, 5) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker.float_clock = _i < 4;
    walker.keys = _i < 4 ? 0 : 24;
    double start = walker.time = DAYS[_i] * 86400;
    walker_play(&walker, 3.25);
    event_log_clear(&walker.game->log);
    walker_play(&walker, 4);
    assert_steady_steps(walker.game, start, 0.07);
    assert_near(walker_ask(&walker).rate, 1, 0.02);
    game_end(walker.game);
}
