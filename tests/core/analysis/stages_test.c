#include <fenv.h>
#include <math.h>

#include "tests/core/world_driver.h"
#include "tests/support/random.h"

TEST(a_reach_passes_five_stages_and_peaks_half_way) {
    test_game *game = game_with(arm_profile());
    game_play(game, reach, 0, 2);
    ck_assert_str_eq(game_story(game, NULL), REACH "(settled)");
    const sp_response *peak = game_response(game, SP_STAGE_PEAK, 0);
    assert_near(peak->time, 0.7, 0.002);
    assert_near(peak->speed, 1.875 * 90 / 0.4, 10);
    assert_near(peak->strength, peak->speed / HEIGHT, 1e-4);
    assert_near(peak->direction[0], 1, 1e-6);
    assert_near(game_response(game, SP_STAGE_ONSET, 0)->time, 0.525, 0.01);
    assert_near(game_response(game, SP_STAGE_BRAKE, 0)->time, 0.795, 0.01);
    assert_near(game_response(game, SP_STAGE_SETTLE, 0)->time, 0.875, 0.01);
    game_end(game);
}

static const int tick_rates[] = {20, 30, 60, 72, 90, 120, 144, 240, 1000};

TEST_EACH(a_punch_reads_the_same_at_every_tick_rate, SPI_COUNT(tick_rates)) {
    test_game *game = game_with(arm_profile());
    for (int frame = 0; frame < 2.5 * tick_rates[_i]; frame++) {
        double t = (double)frame / tick_rates[_i];
        game_pose(game, t, punch(t));
    }
    ck_assert_str_eq(game_story(game, NULL), PUNCH "(settled)");
    const double peaks[] = {0.7, 1.025, 1.4};
    for (size_t i = 0; i < 3; i++) {
        assert_near(game_response(game, SP_STAGE_PEAK, i)->time, peaks[i], 0.005);
        ck_assert_uint_eq(game_response(game, SP_STAGE_PEAK, i)->stroke, i + 1);
    }
    assert_near(game_response(game, SP_STAGE_REVERSE, 0)->time, 0.9, 0.035);
    assert_near(game_response(game, SP_STAGE_REVERSE, 1)->time, 1.15, 0.035);
    ck_assert_uint_eq(game_cycle_end(game, 0)->main_stroke, 2);
    assert_near(game_cycle_end(game, 0)->main_peak_time, 1.025, 0.005);
    assert_near(game_cycle_end(game, 0)->main_strength, 1.875 * 95 / 0.25 / HEIGHT, 0.25);
    game_end(game);
}

TEST_EACH(a_punch_survives_uneven_ticks, 20) {
    test_random random = {(uint64_t)_i};
    test_game *game = game_with(arm_profile());
    double t = 0;
    while ((t += random_between(&random, 0.004, 0.035)) < 2.5) {
        game_pose(game, t, punch(t));
    }
    ck_assert_str_eq(game_story(game, NULL), PUNCH "(settled)");
    assert_near(game_response(game, SP_STAGE_PEAK, 1)->time, 1.025, 0.01);
    game_end(game);
}

TEST_EACH(noise_splits_no_strike, 20) {
    test_random random = {(uint64_t)_i};
    test_game *game = game_with(arm_profile());
    for (int frame = 0; frame < 120; frame++) {
        game_pose(game, frame / 60.0, reach(frame / 60.0) + 0.1 * random_normal(&random));
    }
    ck_assert_str_eq(game_story(game, NULL), REACH "(settled)");
    assert_near(game_response(game, SP_STAGE_PEAK, 0)->time, 0.7, 0.015);
    game_end(game);
}

TEST(breathing_and_quantization_start_nothing) {
    test_random random = {1};
    test_game *game = game_with(arm_profile());
    for (int frame = 0; frame < 2400; frame++) {
        game_pose(game, frame / 240.0, 2 * sin(frame / 160.0) + 0.05 * random_normal(&random));
    }
    ck_assert_str_eq(game_story(game, NULL), "");
    game_end(game);
}

static double steady(double t) {
    return 200 * fmax(t - 0.5, 0);
}

TEST(a_speed_that_is_held_is_a_peak) {
    test_game *game = game_with(arm_profile());
    game_play(game, steady, 0, 3);
    ck_assert_str_eq(game_story(game, NULL), "OAP");
    assert_near(game_response(game, SP_STAGE_PEAK, 0)->speed, 200, 0.1);
    ck_assert_double_lt(game_response(game, SP_STAGE_PEAK, 0)->detected_at, 0.7);
    game_end(game);
}

static double zigzag(double t) {
    return 300 * fabs(t - 0.5);
}

TEST(a_turn_with_no_slowing_is_a_reversal) {
    test_game *game = game_with(arm_profile());
    game_play(game, zigzag, 0, 1);
    ck_assert_str_eq(game_story(game, NULL), "OAPBRAP");
    assert_near(game_response(game, SP_STAGE_REVERSE, 0)->time, 0.5, 0.005);
    assert_near(game_response(game, SP_STAGE_REVERSE, 0)->direction[0], 1, 1e-6);
    game_end(game);
}

static double two_reaches_close(double t) {
    return reach(t) + reach(t - 0.5);
}

static double two_reaches_apart(double t) {
    return reach(t) + reach(t - 1);
}

TEST(a_short_rest_keeps_the_cycle_and_a_long_one_ends_it) {
    test_game *game = game_with(arm_profile());
    game_play(game, two_reaches_close, 0, 3);
    ck_assert_str_eq(game_story(game, NULL), REACH "APBS(settled)");
    game_end(game);

    game = game_with(arm_profile());
    game_play(game, two_reaches_apart, 0, 3);
    ck_assert_str_eq(game_story(game, NULL), REACH "(settled)" REACH "(settled)");
    ck_assert_uint_eq(game_response(game, SP_STAGE_PEAK, 1)->cycle, 2);
    ck_assert_uint_eq(game_response(game, SP_STAGE_PEAK, 1)->stroke, 1);
    game_end(game);
}

TEST(only_the_stages_asked_for_are_reported) {
    sp_profile profile = arm_profile();
    profile.stages = 1 << SP_STAGE_PEAK;
    test_game *game = game_with(profile);
    game_play(game, punch, 0, 2.5);
    ck_assert_str_eq(game_story(game, NULL), "PPP(settled)");
    ck_assert_uint_eq(game_response(game, SP_STAGE_PEAK, 2)->stroke, 3);
    game_end(game);
}

TEST(a_gap_is_no_motion) {
    test_game *game = game_with(arm_profile());
    game_play(game, still, 0, 1);
    game_pose(game, 1.4, 60);
    game_pose(game, 1.42, 60);
    ck_assert_str_eq(game_story(game, NULL), "");
    game_end(game);
}

TEST(nothing_underflows_in_a_region_that_has_long_been_still) {
    test_game *game = game_with(arm_profile());
    game_play(game, punch, 0, 29.9);
    game_pose(game, 30, punch(30));
    feclearexcept(FE_UNDERFLOW);
    for (int tick = 1; tick <= 3; tick++) {
        game_pose(game, 30 + tick / 60.0, punch(30));
    }
    ck_assert(!fetestexcept(FE_UNDERFLOW));
    game_end(game);
}
