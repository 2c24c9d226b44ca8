#include <math.h>

#include "tests/core/world_driver.h"

static sp_status try_pose(test_game *game, double time, float x) {
    const float hand[] = {x, 20, 120};
    return game_try(game, (spi_command){SPI_COMMAND_SNAPSHOT, .snapshot = {time, .positions = hand,
                                                                           .position_count = 3}});
}

static sp_status try_advance(test_game *game, double time) {
    return game_try(game, (spi_command){SPI_COMMAND_ADVANCE, .advance_time = time});
}

static test_game *preview_of(sp_profile profile) {
    test_game *game = game_with(profile);
    ck_assert_int_eq(game_try_open(game, (spi_open){"arm", .preview = true}), SP_OK);
    return game;
}

TEST(a_snapshot_of_the_same_time_replaces_one_that_waits_and_a_refused_one_does_not) {
    test_game *game = game_with(arm_profile());
    game->holds_ticks = true;
    for (int frame = 0; frame < 150; frame++) {
        double t = frame / 60.0;
        game_pose(game, t, swing(t));
        ck_assert_int_eq(try_pose(game, t + 9, NAN), SP_NOT_FINITE);
        game_pose(game, t - 5e-7, punch(t));
        ck_assert_int_eq(try_pose(game, t - 1, 0), SP_STALE_TIME);
        spi_world_end_tick(game->world);
    }
    ck_assert_str_eq(game_story(game, NULL), PUNCH "(settled)");
    game_end(game);
}

TEST(a_snapshot_of_a_time_already_analyzed_is_accepted_and_ignored) {
    test_game *game = game_with(arm_profile());
    for (int frame = 0; frame < 150; frame++) {
        game_pose(game, frame / 60.0, punch(frame / 60.0));
        game_pose(game, frame / 60.0 + 5e-7, swing(frame / 60.0));
    }
    ck_assert_str_eq(game_story(game, NULL), PUNCH "(settled)");
    game_end(game);
}

static const spi_command other_commands[] = {
    {SPI_COMMAND_LOCOMOTION},  {SPI_COMMAND_BOUNDARY, .boundary = {SPI_TELEPORT}},
    {SPI_COMMAND_POSE_SOURCE}, {SPI_COMMAND_RESET},
    {SPI_COMMAND_CLOSE},       {SPI_COMMAND_OPEN, .open = {"arm"}},
};

TEST_EACH(a_snapshot_waits_until_another_command_arrives, SPI_COUNT(other_commands)) {
    test_game *game = game_with(arm_profile());
    game->holds_ticks = true;
    game_pose(game, 0, 0);
    game_pose(game, 0.02, 5);
    ck_assert_uint_eq(game->log.count, 0);
    game_run(game, other_commands[_i]);
    ck_assert_double_eq(game_response(game, SP_STAGE_ONSET, 0)->detected_at, 0.02);
    game_end(game);
}

TEST(waiting_snapshots_are_analyzed_in_the_order_of_their_arrival) {
    const uint64_t order[] = {7, 0, UINT64_MAX, 1};
    test_game *game = game_with(arm_profile());
    for (size_t i = 0; i < 4; i++) {
        game->character = order[3 - i];
        game_run(game, (spi_command){SPI_COMMAND_OPEN, .open = {"arm"}});
        game_pose(game, 0, 0);
    }
    event_log_clear(&game->log);
    game->holds_ticks = true;
    for (size_t i = 0; i < 4; i++) {
        game->character = order[i];
        game_pose(game, 0.02, 5);
    }
    spi_world_end_tick(game->world);
    ck_assert_str_eq(game_story(game, NULL), "OAOAOAOA");
    for (size_t i = 0; i < 4; i++) {
        ck_assert_uint_eq(game->log.events[2 * i].character, order[i]);
    }
    game_end(game);
}

TEST(a_reset_lets_time_go_back_and_cycles_go_on_counting) {
    test_game *game = game_with(arm_profile());
    game_play(game, swing, 5, 5.1);
    game_run(game, (spi_command){SPI_COMMAND_RESET});
    game_play(game, punch, 0, 2.5);
    assert_contains(game_story(game, NULL), "(reset)" PUNCH "(settled)");
    ck_assert_uint_eq(game_cycle_end(game, 1)->cycle, 2);
    game_end(game);
}

TEST(after_a_reset_nothing_depends_on_what_came_before) {
    test_game *fresh = game_with(arm_profile());
    test_game *used = game_with(arm_profile());
    for (int frame = 0; frame < 60; frame++) {
        game_pose(used, frame / 60.0, frame * frame % 7);
    }
    game_run(used, (spi_command){SPI_COMMAND_RESET});
    event_log_clear(&used->log);
    game_play(fresh, punch, 0.6, 2);
    game_play(used, punch, 0.6, 2);
    ck_assert_double_eq(game_response(used, SP_STAGE_PEAK, 0)->detected_at,
                        game_response(fresh, SP_STAGE_PEAK, 0)->detected_at);
    ck_assert_double_eq(game_response(used, SP_STAGE_PEAK, 0)->speed,
                        game_response(fresh, SP_STAGE_PEAK, 0)->speed);
    game_end(fresh);
    game_end(used);
}

TEST(a_reset_drops_windows_and_queued_boundaries) {
    sp_profile profile = arm_profile();
    profile.flags = SP_PROFILE_ONLY_DURING_ACTION;
    test_game *game = game_with(profile);
    BOUNDARY(game, SPI_MONTAGE_START, "open");
    game_pose(game, 0, 0);
    BOUNDARY(game, SPI_START_ACTION, "queued");
    game_run(game, (spi_command){SPI_COMMAND_RESET});
    game_play(game, punch, 0, 2.5);
    ck_assert_str_eq(game_story(game, NULL), "");
    game_end(game);
}

TEST(a_preview_analyzes_its_latest_snapshot_once_advanced_to_it) {
    test_game *game = preview_of(arm_profile());
    for (int frame = 0; frame < 150; frame++) {
        double t = frame / 60.0;
        size_t before = game->log.count;
        game_pose(game, t - 0.005, swing(t));
        game_pose(game, t, punch(t));
        ck_assert_int_eq(try_advance(game, t - 0.001), SP_OK);
        ck_assert_uint_eq(game->log.count, before);
        ck_assert_int_eq(try_advance(game, t), SP_OK);
    }
    ck_assert_str_eq(game_story(game, NULL), PUNCH "(settled)");
    game_end(game);
}

TEST(a_failed_advance_resets_the_signals) {
    test_game *game = preview_of(arm_profile());
    for (int frame = 0; frame < 2; frame++) {
        game_pose(game, frame / 60.0, 5.0 * frame);
        ck_assert_int_eq(try_advance(game, 9), SP_OK);
    }
    ck_assert_int_eq(try_advance(game, NAN), SP_NOT_FINITE);
    game_pose(game, 0.05, 50);
    ck_assert_int_eq(try_advance(game, 9), SP_OK);
    ck_assert_str_eq(game_story(game, NULL), "OA(reset)");
    game_end(game);
}

TEST_EACH(an_advance_needs_both_kinds_of_signal, 2) {
    sp_profile profile = arm_profile();
    profile.flags = _i ? SP_PROFILE_DISABLE_SIGNALS : SP_PROFILE_DISABLE_REGION_SIGNALS;
    test_game *game = preview_of(profile);
    ck_assert_int_eq(try_advance(game, 1), SP_ANALYSIS_DISABLED);
    assert_contains(game->error.message, _i ? "disable_signals" : "disable_region_signals");
    game_end(game);
}

TEST(only_a_preview_advances) {
    test_game *game = game_with(arm_profile());
    ck_assert_int_eq(try_advance(game, 1), SP_BAD_COMMAND);
    game_end(game);
}

TEST(a_play_rate_takes_its_scale_from_the_last_snapshot) {
    test_game *game = game_with((sp_profile){.name = "p", SP_AXIS_Y});
    const spi_command walk = {SPI_COMMAND_LOCOMOTION, .locomotion = {.speed = 150, .gait = 1}};
    game_run(game, walk);
    game_snapshot(game, (spi_snapshot){.component = (double[10]){[7] = 1, -2, 1}, 10});
    game_run(game, walk);
    assert_near(game->log.events[0].play_rate.rate, 1, 1e-6);
    assert_near(game->log.events[1].play_rate.rate, 0.5, 1e-6);
    game_end(game);
}
