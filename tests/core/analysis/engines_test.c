/* What game engines really send. */
#include <float.h>
#include <math.h>

#include "tests/core/world_driver.h"

#define STRIKE_TIME 1.025
#define STRIKE_SPEED (1.875 * 95 / 0.25)

static float top_speed(const test_game *game) {
    float top = 0;
    for (size_t i = 0; i < game->log.count; i++) {
        if (game->log.events[i].kind == SP_EVENT_RESPONSE) {
            top = fmaxf(top, game->log.events[i].response.speed);
        }
    }
    return top;
}

static void end_with_story(test_game *game, const char *story) {
    ck_assert_str_eq(game_story(game, NULL), story);
    game_end(game);
}

/* Ticks at 60 Hz, of which only every `nth` refreshes the bones. */
static void play_sparsely(test_game *game, motion *x, int nth, int first, int end) {
    for (int tick = first; tick < end; tick++) {
        game_pose(game, tick / 60.0, x((tick - tick % nth) / 60.0));
    }
}

TEST_EACH(poses_that_are_not_refreshed_are_no_stops, 3) {
    test_game *game = game_with(arm_profile());
    play_sparsely(game, punch, 2 + _i, 0, 180);
    assert_near(game_response(game, SP_STAGE_PEAK, 1)->time, STRIKE_TIME, 0.02);
    assert_near(top_speed(game), STRIKE_SPEED, 0.15 * STRIKE_SPEED);
    end_with_story(game, PUNCH "(settled)");
}

static double stop_and_go(double t) {
    return 200 * (fmin(t, 0.5) + fmin(fmax(t - 1.5, 0), 0.5));
}

TEST(sparse_poses_that_resume_after_a_stop_make_no_spike) {
    test_game *game = game_with(arm_profile());
    play_sparsely(game, stop_and_go, 3, 0, 90);
    event_log_clear(&game->log);
    play_sparsely(game, stop_and_go, 3, 90, 180);
    assert_near(top_speed(game), 200, 5);
    end_with_story(game, REACH "(settled)");
}

static double drift_and_pop(double t) {
    return t + (t > 1.02 ? 40 : 0);
}

TEST(a_start_on_an_unrefreshed_pose_waits_for_its_baseline) {
    test_game *game = game_with(arm_profile());
    play_sparsely(game, drift_and_pop, 3, 0, 61);
    BOUNDARY(game, SPI_MONTAGE_START, .montage = 1);
    play_sparsely(game, drift_and_pop, 3, 61, 120);
    end_with_story(game, "");
}

TEST(an_abrupt_stop_is_dated_when_the_bones_stopped) {
    test_game *game = game_with(arm_profile());
    game_play(game, stop_and_go, 0, 1.4);
    assert_near(game_response(game, SP_STAGE_BRAKE, 0)->time, 0.5, 0.02);
    assert_near(game_response(game, SP_STAGE_SETTLE, 0)->time, 0.5, 0.02);
    end_with_story(game, REACH "(settled)");
}

static test_game *traveller(void) {
    static const sp_region root = {.name = "root"};
    return game_with(
        (sp_profile){.name = "root", .height = HEIGHT, .regions = &root, .region_count = 1});
}

static void stand_at(test_game *game, double time, double x) {
    const double component[] = {x, 0, 0, 0, 0, 0, 1, 1, 1, 1};
    game_snapshot(game, (spi_snapshot){time, .component = component, SPI_COUNT(component)});
}

TEST_EACH(a_teleport_is_no_motion_whether_told_or_not, 2) {
    test_game *game = traveller();
    double distance = _i ? 30 : 1e4;
    for (int tick = 0; tick < 120; tick++) {
        if (_i && tick == 60) {
            BOUNDARY(game, SPI_TELEPORT);
        }
        stand_at(game, tick / 60.0, tick < 60 ? 0 : distance);
    }
    end_with_story(game, "");
}

TEST_EACH(a_sprint_at_ten_ticks_a_second_is_no_teleport_however_far_off, 2) {
    test_game *game = traveller();
    for (int tick = 0; tick < 50; tick++) {
        stand_at(game, tick / 10.0, _i * 1e10 + glide(tick / 10.0, 1, 3, 1600));
    }
    assert_near(top_speed(game), 1000, 10);
    end_with_story(game, REACH "(settled)");
}

TEST(the_seam_of_a_clip_that_travels_and_loops_is_no_strike) {
    static const sp_point points[] = {{"pelvis"}, {"head"}};
    static const sp_region regions[] = {{.name = "hips", .points = &points[0], .point_count = 1},
                                        {.name = "head", .points = &points[1], .point_count = 1}};
    test_game *game = game_with(
        (sp_profile){.name = "loop", .height = HEIGHT, .regions = regions, .region_count = 2});
    for (int tick = 0; tick < 300; tick++) {
        float x = 2.5f * (float)(tick % 72);
        game_snapshot(game,
                      (spi_snapshot){tick / 60.0, .positions = (float[]){x, 0, 90, x, 0, 170}, 6});
    }
    assert_near(top_speed(game), 150, 1);
    ck_assert_str_eq(game_story(game, "head"), "OAP");
    game_end(game);
}

static double brief_swing(double t) {
    return swing(fmin(t, 3));
}

TEST_EACH(a_hitch_makes_no_spike_and_loses_no_ending, 3) {
    static const double hitches[] = {0.1, 0.25, 0.6};
    test_game *game = game_with(arm_profile());
    game_play(game, brief_swing, 0, 1.1);
    game_play(game, brief_swing, 1.1 + hitches[_i], 4);
    assert_near(top_speed(game), 80 * M_PI, 3);
    ck_assert_int_eq(game_cycle_end(game, 0)->reason, SP_END_SETTLED);
    ck_assert_double_gt(game_cycle_end(game, 0)->time, 3);
    game_end(game);
}

TEST(a_pose_that_moved_during_a_gap_is_no_motion) {
    test_game *game = game_with(arm_profile());
    game_play(game, drift_and_pop, 0, 1);
    game_play(game, drift_and_pop, 1.4, 2);
    end_with_story(game, "");
}

/* A punch that plays at `rate` for some ticks, from the middle of its strike's rise. */
static void play_slowed(test_game *game, uint64_t montage, float rate, int ticks) {
    double position = 0;
    game_pose(game, 0, punch(0));
    for (int tick = 1; tick < 200; tick++) {
        float now = tick >= 59 && tick < 59 + ticks ? rate : 1;
        if (tick == 59 || tick == 59 + ticks) {
            BOUNDARY(game, SPI_RATE_CHANGE, .montage = montage, .play_rate = now);
        }
        position += now / 60.0;
        game_pose(game, tick / 60.0, punch(position));
    }
}

TEST_EACH(a_hit_stop_splits_no_stroke, 3) {
    static const int ticks[] = {2, 5, 30};
    test_game *game = game_with(arm_profile());
    BOUNDARY(game, SPI_MONTAGE_START, .montage = 1);
    play_slowed(game, 1, 0, ticks[_i]);
    assert_near(game_response(game, SP_STAGE_PEAK, 1)->time, STRIKE_TIME + ticks[_i] / 60.0, 0.01);
    end_with_story(game, PUNCH "(settled)");
}

TEST(slow_motion_splits_no_stroke_and_reports_speeds_on_the_games_clock) {
    test_game *game = game_with(arm_profile());
    BOUNDARY(game, SPI_MONTAGE_START, .montage = 1);
    play_slowed(game, 1, 0.1f, 70);
    assert_near(game_response(game, SP_STAGE_PEAK, 1)->speed, STRIKE_SPEED / 10, 1);
    ck_assert_uint_eq(game_cycle_end(game, 0)->main_stroke, 2);
    end_with_story(game, PUNCH "(settled)");
}

/* The last action to start has the arm. */
static const struct {
    spi_boundary_spec starts[2];
    uint64_t addressed;
    bool pauses_the_arm;
} addresses[] = {
    {{{SPI_MONTAGE_START}, {SPI_START_ACTION}}, 0, true},
    {{{SPI_START_ACTION, .hold_open = true}, {SPI_MONTAGE_START}}, 0, false},
    {{{SPI_MONTAGE_START, .montage = 1}, {SPI_MONTAGE_START}}, 0, true},
    {{{SPI_START_ACTION}, {SPI_MONTAGE_START, .montage = 2}}, 2, true},
    {{{SPI_MONTAGE_START, .montage = 1}, {SPI_MONTAGE_START, .montage = 2}}, 1, false},
    {{{SPI_MONTAGE_START, .montage = 1}, {SPI_START_ACTION}}, 9, false},
};

TEST_EACH(a_rate_change_names_its_instance_or_with_0_the_explicit_action, SPI_COUNT(addresses)) {
    test_game *game = game_with(arm_profile());
    game_boundary(game, addresses[_i].starts[0]);
    game_boundary(game, addresses[_i].starts[1]);
    play_slowed(game, addresses[_i].addressed, 0, 40);
    ck_assert_int_eq(game_cycle_end(game, 0)->time > 2, addresses[_i].pauses_the_arm);
    game_end(game);
}

static test_game *windowed_arm(void) {
    sp_profile profile = arm_profile();
    profile.flags = SP_PROFILE_ONLY_DURING_ACTION;
    return game_with(profile);
}

TEST_EACH(a_start_and_an_end_sent_twice_count_once_in_one_tick_or_two, 2) {
    test_game *game = windowed_arm();
    double echo = _i * 2 / 60.0;
    BOUNDARY(game, SPI_MONTAGE_START, "swing", 7);
    game_play(game, swing, 0, echo);
    BOUNDARY(game, SPI_MONTAGE_START, "swing", 7);
    game_play(game, swing, echo, 0.2);
    BOUNDARY(game, SPI_MONTAGE_END, .montage = 7);
    game_play(game, swing, 0.2, 0.2 + echo);
    BOUNDARY(game, SPI_MONTAGE_END, .montage = 7);
    game_play(game, swing, 0.2 + echo, 1);
    end_with_story(game, "OAPB(window closed)");
}

TEST(a_late_end_of_the_last_montage_leaves_the_next_alone) {
    test_game *game = windowed_arm();
    BOUNDARY(game, SPI_MONTAGE_START, "first", 1);
    game_play(game, punch, 0, 0.2);
    BOUNDARY(game, SPI_MONTAGE_START, "second", 2);
    game_play(game, punch, 0.2, 1);
    BOUNDARY(game, SPI_MONTAGE_INTERRUPTED, .montage = 1);
    BOUNDARY(game, SPI_MONTAGE_END, .montage = 3);
    game_play(game, punch, 1, 2.5);
    ck_assert_str_eq(game_cycle_end(game, 0)->context, "second");
    end_with_story(game, PUNCH "(settled)");
}

TEST(a_late_start_still_finds_the_strike) {
    test_game *game = windowed_arm();
    game_play(game, punch, 0, 0.6);
    BOUNDARY(game, SPI_MONTAGE_START, "jab", 1, .position = 0.1f);
    game_play(game, punch, 0.6, 2.5);
    assert_near(game_cycle_end(game, 0)->main_peak_time, STRIKE_TIME, 0.005);
    end_with_story(game, PUNCH "(settled)");
}

static void punch_on(test_game *game, int tick, const double *component) {
    const float hand[] = {(float)punch(tick / 60.0), 20, 120};
    game_snapshot(game, (spi_snapshot){tick / 60.0, .positions = hand, 3, .component = component,
                                       SPI_COMPONENT_COUNT});
}

TEST(a_scale_that_changes_mid_stroke_is_no_motion) {
    test_game *game = game_with(arm_profile());
    for (int tick = 0; tick < 150; tick++) {
        double scale = tick < 58 ? 1 : 3;
        punch_on(game, tick, (double[]){0, 0, 0, 0, 0, 0, 1, scale, scale, scale});
    }
    assert_near(top_speed(game), 3 * STRIKE_SPEED, 0.03 * 3 * STRIKE_SPEED);
    end_with_story(game, PUNCH "(settled)");
}

TEST(a_mirrored_character_far_from_the_origin_strikes_the_other_way) {
    test_game *game = game_with(arm_profile());
    for (int tick = 0; tick < 150; tick++) {
        punch_on(game, tick, (double[]){1e10, -1e10, 1e7, 0, 0, 0, 1, -1, 1, 1});
    }
    assert_near(game_response(game, SP_STAGE_PEAK, 1)->direction[0], -1, 1e-6);
    assert_near(top_speed(game), STRIKE_SPEED, 0.03 * STRIKE_SPEED);
    end_with_story(game, PUNCH "(settled)");
}

TEST_EACH(one_bad_value_does_not_stick, 5) {
    static const float values[] = {NAN, 500, 1e7f, 1e20f, -FLT_MAX};
    test_game *game = game_with(arm_profile());
    game_play(game, still, -2, -1);
    spi_snapshot bad = {-1, .positions = (float[]){values[_i], 20, 120}, 3};
    ck_assert_int_eq(game_try(game, (spi_command){SPI_COMMAND_SNAPSHOT, .snapshot = bad}),
                     isnan(values[_i]) ? SP_NOT_FINITE : SP_OK);
    game_play(game, still, -0.98, 0);
    event_log_clear(&game->log);
    game_play(game, punch, 0, 2.5);
    assert_near(game_cycle_end(game, 0)->main_peak_time, STRIKE_TIME, 0.005);
    end_with_story(game, PUNCH "(settled)");
}
