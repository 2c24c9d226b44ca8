#include "tests/core/world_driver.h"

static test_game *game_in_windows(void) {
    sp_profile profile = arm_profile();
    profile.flags = SP_PROFILE_ONLY_DURING_ACTION;
    return game_with(profile);
}

/* Two regions that follow the same bone, so that only boundaries tell them apart. */
static test_game *game_with_arm_and_leg(void) {
    static const sp_point bone = {"hand_r"};
    static const sp_region regions[] = {{.name = "arm", .points = &bone, .point_count = 1},
                                        {.name = "leg", .points = &bone, .point_count = 1}};
    return game_with((sp_profile){.name = "p", .regions = regions, .region_count = 2});
}

static const char *const arm[] = {"arm"};
static const char *const leg[] = {"leg"};

static double reach_from_afar(double t) {
    return -70 + reach(t - 1);
}

TEST(a_start_waits_for_the_next_analysis_then_ends_the_cycle_and_seeds_a_baseline) {
    test_game *game = game_with(arm_profile());
    game_play(game, swing, 0, 1);
    event_log_clear(&game->log);
    BOUNDARY(game, SPI_START_ACTION, "slash");
    ck_assert_uint_eq(game->log.count, 0);
    game_play(game, reach_from_afar, 1, 3);
    ck_assert_str_eq(game_story(game, NULL), "(new action)" REACH "(settled)");
    ck_assert_str_eq(game_cycle_end(game, 0)->context, "");
    ck_assert_double_eq(game_cycle_end(game, 0)->time, 1);
    ck_assert_str_eq(game_cycle_end(game, 1)->context, "slash");
    ck_assert_str_eq(game_response(game, SP_STAGE_PEAK, 0)->context, "slash");
    ck_assert_uint_eq(game_response(game, SP_STAGE_PEAK, 0)->cycle, 2);
    game_end(game);
}

TEST(a_montage_takes_over_only_its_regions_and_only_until_it_ends) {
    test_game *game = game_with_arm_and_leg();
    game_play(game, swing, 0, 1);
    event_log_clear(&game->log);
    BOUNDARY(game, SPI_MONTAGE_START, "reload", 5, .regions = arm, 1);
    game_play(game, swing, 1, 2);
    BOUNDARY(game, SPI_MONTAGE_END, .montage = 5);
    game_play(game, swing, 2, 3);
    ck_assert_ptr_null(strchr(game_story(game, "leg"), '('));
    ck_assert_str_eq(game_cycle_end(game, 0)->region, "arm");
    for (size_t i = 1; i < game->log.count; i++) {
        const sp_response *response = &game->log.events[i].response;
        bool owned = strcmp(response->region, "arm") == 0 && response->detected_at < 2;
        ck_assert_str_eq(response->context, owned ? "reload" : "");
        ck_assert_uint_eq(response->montage, owned ? 5 : 0);
    }
    game_end(game);
}

TEST(the_ends_of_one_analysis_come_in_the_order_of_the_regions) {
    test_game *game = game_with_arm_and_leg();
    game_play(game, swing, 0, 1);
    BOUNDARY(game, SPI_MONTAGE_START, .montage = 1, .regions = leg, 1);
    BOUNDARY(game, SPI_MONTAGE_START, .montage = 2, .regions = arm, 1);
    game_pose(game, 1, 0);
    ck_assert_str_eq(game_cycle_end(game, 0)->region, "arm");
    ck_assert_str_eq(game_cycle_end(game, 1)->region, "leg");
    game_end(game);
}

TEST(a_new_section_ends_the_cycle_under_the_old_context) {
    test_game *game = game_in_windows();
    BOUNDARY(game, SPI_MONTAGE_START, "first", 3);
    game_play(game, swing, 0, 1);
    BOUNDARY(game, SPI_MONTAGE_START, "second", 3);
    game_play(game, swing, 1, 2);
    BOUNDARY(game, SPI_MONTAGE_END, .montage = 3);
    game_play(game, swing, 2, 3);
    ck_assert_int_eq(game_cycle_end(game, 0)->reason, SP_END_NEW_ACTION);
    ck_assert_str_eq(game_cycle_end(game, 0)->context, "first");
    ck_assert_int_eq(game_cycle_end(game, 1)->reason, SP_END_WINDOW_CLOSED);
    ck_assert_str_eq(game_cycle_end(game, 1)->context, "second");
    game_end(game);
}

static double blended(double t) {
    return glide(t, 0.1, 0.2, 90) + glide(t, 0.3, 0.4, -90) + glide(t, 0.7, 0.2, 90);
}

TEST(a_blend_is_not_the_main_stroke_even_after_the_montage_has_ended) {
    test_game *game = game_with(arm_profile());
    BOUNDARY(game, SPI_MONTAGE_START, .blend_in = 0.3f);
    game_play(game, blended, 0, 0.7);
    BOUNDARY(game, SPI_MONTAGE_BLEND_OUT);
    game_play(game, blended, 0.7, 0.8);
    BOUNDARY(game, SPI_MONTAGE_END);
    game_play(game, blended, 0.8, 2);
    ck_assert_uint_eq(game_cycle_end(game, 0)->main_stroke, 2);

    for (int frame = 120; frame < 240; frame++) {
        game_pose(game, frame / 60.0, 90 + reach(frame / 60.0 - 2));
    }
    ck_assert_uint_eq(game_cycle_end(game, 1)->main_stroke, 1);
    game_end(game);
}

static double blended_then_faster(double t) {
    return blended(t) + glide(t, 0.9, 0.2, -120);
}

TEST(a_stroke_that_begins_after_the_montage_can_be_the_main_one) {
    test_game *game = game_with(arm_profile());
    BOUNDARY(game, SPI_MONTAGE_START);
    game_play(game, blended_then_faster, 0, 0.7);
    BOUNDARY(game, SPI_MONTAGE_BLEND_OUT);
    BOUNDARY(game, SPI_MONTAGE_END);
    game_play(game, blended_then_faster, 0.7, 2);
    ck_assert_uint_eq(game_cycle_end(game, 0)->main_stroke, 4);
    game_end(game);
}

static double two_reaches(double t) {
    return reach(t) + reach(t - 1.5);
}

TEST(a_cancel_silences_the_region_until_it_has_rested) {
    test_game *game = game_with(arm_profile());
    game_play(game, two_reaches, 0, 0.65);
    BOUNDARY(game, SPI_CANCEL_ACTION);
    game_play(game, two_reaches, 0.65, 3.5);
    ck_assert_str_eq(game_story(game, NULL), "OA(cancelled)" REACH "(settled)");
    game_end(game);
}

TEST(a_cancel_silences_the_region_until_it_has_turned) {
    test_game *game = game_with(arm_profile());
    game_play(game, swing, 0, 0.45);
    BOUNDARY(game, SPI_CANCEL_ACTION);
    game_play(game, swing, 0.45, 1.1);
    assert_near(game_response(game, SP_STAGE_ONSET, 1)->time, 0.76, 0.02);
    game_end(game);
}

TEST(a_cancel_touches_only_the_actions_regions) {
    test_game *game = game_with_arm_and_leg();
    BOUNDARY(game, SPI_START_ACTION, "jab", .regions = arm, 1);
    game_play(game, reach, 0, 0.65);
    BOUNDARY(game, SPI_CANCEL_ACTION);
    game_play(game, reach, 0.65, 2);
    ck_assert_str_eq(game_story(game, "arm"), "OA(cancelled)");
    ck_assert_str_eq(game_story(game, "leg"), REACH "(settled)");
    ck_assert_str_eq(game_cycle_end(game, 0)->context, "jab");
    game_end(game);
}

/* Boundaries, one a second, and whether the regions are analyzed after each. */
static const struct {
    spi_boundary_kind kind;
    uint32_t montage;
    bool analyzing;
} window_scripts[][5] = {
    {{SPI_TELEPORT, 0, false}, {SPI_START_ACTION, 0, true}, {SPI_END_ACTION, 0, false}},
    {{SPI_START_ACTION, 0, true}, {SPI_MONTAGE_END, 0, true}, {SPI_CANCEL_ACTION, 0, false}},
    {{SPI_MONTAGE_START, 1, true}, {SPI_MONTAGE_BLEND_OUT, 1, true}, {SPI_MONTAGE_END, 1, false}},
    {{SPI_MONTAGE_START, 0, true}, {SPI_END_ACTION, 0, true}, {SPI_MONTAGE_INTERRUPTED, 0, false}},
    {{SPI_MONTAGE_START, 1, true},
     {SPI_MONTAGE_START, 2, true},
     {SPI_MONTAGE_END, 1, true},
     {SPI_MONTAGE_END, 1, true},
     {SPI_MONTAGE_END, 2, false}},
    {{SPI_START_ACTION, 0, true},
     {SPI_MONTAGE_START, 1, true},
     {SPI_CANCEL_ACTION, 0, true},
     {SPI_MONTAGE_END, 1, false}},
};

TEST_EACH(windows_overlap_and_close_one_by_one, SPI_COUNT(window_scripts)) {
    test_game *game = game_in_windows();
    for (int second = 0; second < 5 && window_scripts[_i][second].kind; second++) {
        event_log_clear(&game->log);
        BOUNDARY(game, window_scripts[_i][second].kind,
                 .montage = window_scripts[_i][second].montage);
        game_play(game, swing, second, second + 1);
        ck_assert_int_eq(strchr(game_story(game, NULL), 'P') != NULL,
                         window_scripts[_i][second].analyzing);
    }
    game_end(game);
}

TEST_EACH(the_explicit_window_closes_once_settled_unless_held_open, 2) {
    test_game *game = game_in_windows();
    BOUNDARY(game, SPI_START_ACTION, .hold_open = _i);
    game_play(game, two_reaches, 0, 3.5);
    ck_assert_str_eq(game_story(game, NULL),
                     _i ? REACH "(settled)" REACH "(settled)" : REACH "(settled)");
    game_end(game);
}

TEST(the_explicit_window_closes_after_five_seconds_of_its_own_clock) {
    test_game *game = game_in_windows();
    BOUNDARY(game, SPI_START_ACTION, .play_rate = 2, .position = 1);
    game_play(game, swing, 0, 4);
    ck_assert_int_eq(game_cycle_end(game, 0)->reason, SP_END_WINDOW_CLOSED);
    assert_near(game_cycle_end(game, 0)->time, 2.5, 0.02);
    game_end(game);
}

static double slow_punch(double t) {
    return punch(t / 8);
}

TEST(thresholds_scale_with_the_play_rate_and_speeds_stay_true) {
    test_game *game = game_with(arm_profile());
    BOUNDARY(game, SPI_MONTAGE_START, .play_rate = 0.125f);
    game_play(game, slow_punch, 0, 20);
    ck_assert_str_eq(game_story(game, NULL), PUNCH "(settled)");
    assert_near(game_response(game, SP_STAGE_PEAK, 1)->time, 8 * 1.025, 0.02);
    assert_near(game_response(game, SP_STAGE_PEAK, 1)->speed, 1.875 * 95 / 0.25 / 8, 1);
    game_end(game);
}

static double cruise(double t) {
    return 200 * t;
}

TEST(the_end_of_a_fast_action_is_no_new_stroke) {
    test_game *game = game_with(arm_profile());
    BOUNDARY(game, SPI_MONTAGE_START, .play_rate = 2);
    game_play(game, cruise, 0, 1);
    BOUNDARY(game, SPI_MONTAGE_END);
    game_play(game, cruise, 1, 2);
    ck_assert_str_eq(game_story(game, NULL), "OAP");
    game_end(game);
}

static double popped(double t) {
    return reach(t) + 40;
}

static const spi_boundary_kind rebases[] = {SPI_STATE_TRANSITION, SPI_TELEPORT};

TEST_EACH(a_rebase_hides_the_pop_and_keeps_the_cycle, SPI_COUNT(rebases)) {
    test_game *game = game_with(arm_profile());
    game_play(game, reach, 0, 0.6);
    BOUNDARY(game, rebases[_i]);
    game_play(game, popped, 0.6, 2);
    ck_assert_str_eq(game_story(game, NULL), REACH "(settled)");
    assert_near(game_response(game, SP_STAGE_PEAK, 0)->speed, 1.875 * 90 / 0.4, 10);
    game_end(game);
}

TEST(an_ignored_state_transition_lets_the_pop_through) {
    sp_profile profile = arm_profile();
    profile.flags = SP_PROFILE_IGNORE_STATE_TRANSITIONS;
    test_game *game = game_with(profile);
    game_play(game, still, 0, 0.2);
    BOUNDARY(game, SPI_STATE_TRANSITION);
    game_play(game, popped, 0.2, 0.5);
    assert_contains(game_story(game, NULL), "OAP");
    game_end(game);
}

TEST(with_signals_off_boundaries_have_no_effect_and_fill_no_queue) {
    sp_profile profile = arm_profile();
    profile.flags = SP_PROFILE_DISABLE_SIGNALS;
    test_game *game = game_with(profile);
    for (int i = 0; i < 2 * SPI_MAX_QUEUED_BOUNDARIES; i++) {
        BOUNDARY(game, SPI_START_ACTION);
    }
    game_play(game, punch, 0, 2.5);
    ck_assert_uint_eq(game->log.count, 0);
    game_end(game);
}

static sp_status try_montage(test_game *game, spi_boundary_kind kind, uint64_t montage) {
    return game_try(game, (spi_command){SPI_COMMAND_BOUNDARY, .boundary = {kind, "m", montage}});
}

TEST(a_full_queue_takes_effect_early_and_keeps_a_jump_for_the_next_pose) {
    test_game *game = game_with(arm_profile());
    game_play(game, swing, 0, 0.5);
    BOUNDARY(game, SPI_STATE_TRANSITION);
    for (int i = 0; i < 3 * SPI_MAX_QUEUED_BOUNDARIES; i++) {
        BOUNDARY(game, i % 2 ? SPI_END_ACTION : SPI_START_ACTION);
    }
    ck_assert_int_eq(game_cycle_end(game, 0)->reason, SP_END_NEW_ACTION);
    game_pose(game, 0.5, 0);
    BOUNDARY(game, SPI_STATE_TRANSITION);
    for (int i = 0; i < SPI_MAX_QUEUED_BOUNDARIES; i++) {
        BOUNDARY(game, SPI_END_ACTION);
    }
    event_log_clear(&game->log);
    for (int frame = 31; frame < 60; frame++) {
        game_pose(game, frame / 60.0, 8 + 0.001 * frame);
    }
    ck_assert_str_eq(game_story(game, NULL), "");
    game_end(game);
}

TEST(the_limit_on_montages_counts_those_that_are_queued) {
    test_game *game = game_with(arm_profile());
    BOUNDARY(game, SPI_START_ACTION);
    for (uint64_t i = 0; i < SPI_MAX_OPEN_MONTAGES; i++) {
        ck_assert_int_eq(try_montage(game, SPI_MONTAGE_START, i), SP_OK);
        if (i == 7) {
            game_pose(game, 0, 0);
        }
    }
    ck_assert_int_eq(try_montage(game, SPI_MONTAGE_START, 99), SP_OVER_LIMIT);
    assert_contains(game->error.message, "16 montages");
    ck_assert_int_eq(try_montage(game, SPI_MONTAGE_START, 3), SP_OK);
    ck_assert_int_eq(try_montage(game, SPI_MONTAGE_END, 3), SP_OK);
    ck_assert_int_eq(try_montage(game, SPI_MONTAGE_START, 99), SP_OK);
    game_pose(game, 0.1, 0);
    game_end(game);
}
