/* When pinned hits open and close, whatever befalls their play. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/core/world_driver.h"

static const sp_hit HITS[] = {{0, 5, "arm", 1.2f, 1.3f}, {0, 4, "arm", 0.4f, 0.6f}};
static const sp_hit SPIN = {0, 4, "arm", 0, 0.5f};
static const sp_hit LATE = {0, 4, "arm", 6, 6.5f};
static const sp_hit SEAM = {0, 4, "arm", 0.4f, 0.6f};
static const sp_strike STRIKE = {0, "arm", 0.3f, 0.45f, 0.6f, 4};
static const sp_pinned_action ACTIONS[] = {
    {0, 1, &STRIKE, "combo", HITS, 2},
    {.context = "spin", &SPIN, 1},
    {.context = "late", &LATE, 1},
    {0, 1, &STRIKE, "seam", &SEAM, 1},
};

static test_game *start_game(void) {
    sp_profile profile = arm_profile();
    profile.actions = ACTIONS;
    profile.action_count = SPI_COUNT(ACTIONS);
    return game_with(profile);
}

static double drift(double t) {
    return 100 * t;
}

/* Such as "+1@0.400 -1@0.600", with "!" for a close that was cut short, and a lap after a slash. */
static const char *hits_of(test_game *game) {
    game->story[0] = '\0';
    for (size_t i = 0; i < game->log.count; i++) {
        const sp_hit_window *it = &game->log.events[i].hit_window;
        size_t used = strlen(game->story);
        if (game->log.events[i].kind == SP_EVENT_HIT_WINDOW) {
            snprintf(game->story + used, sizeof game->story - used,
                     it->lap ? "%s%c%u@%.3f/%u" : "%s%c%u@%.3f", used ? " " : "",
                     it->open        ? '+'
                     : it->cut_short ? '!'
                                     : '-',
                     it->hit, it->time, it->lap);
        }
    }
    return game->story;
}

static void expect_hits(test_game *game, const char *wanted) {
    ck_assert_str_eq(hits_of(game), wanted);
    game_end(game);
}

static test_game *combo_until(double time) {
    test_game *game = start_game();
    BOUNDARY(game, SPI_MONTAGE_START, "combo", 1);
    game_play(game, drift, 0, time + 1 / 60.0);
    return game;
}

static const sp_event *last_of(const test_game *game, sp_event_kind kind) {
    const sp_event *event = &game->log.events[game->log.count - 1];
    while (event->kind != kind) {
        ck_assert_ptr_ne(event--, game->log.events);
    }
    return event;
}

TEST(hits_are_numbered_in_order_of_time_and_told_with_their_exact_times) {
    expect_hits(combo_until(2), "+1@0.400 -1@0.600 +2@1.200 -2@1.300");
}

TEST(a_hit_is_told_with_the_first_snapshot_after_it_and_says_where_the_point_was) {
    test_game *game = start_game();
    BOUNDARY(game, SPI_MONTAGE_START, "combo", 7, 2);
    const double component[] = {1000, 0, 0, 0, 0, M_SQRT1_2, M_SQRT1_2, 2, 2, 2};
    for (int i = 0; i < 3; i++) {
        ck_assert_str_eq(hits_of(game), "");
        const float hand[] = {30.0f * (float)i, 0, 120};
        game_snapshot(game, (spi_snapshot){.time = 0.125 * i,
                                           .positions = hand,
                                           .position_count = 3,
                                           .component = component,
                                           .component_count = 10});
    }
    const sp_hit_window *opened = &last_of(game, SP_EVENT_HIT_WINDOW)->hit_window;
    ck_assert_str_eq(opened->region, "arm");
    ck_assert_str_eq(opened->context, "combo");
    ck_assert_uint_eq(opened->montage, 7);
    assert_near(opened->strength, 8, 1e-6);
    const double place[] = {1000, 2 * 48, 2 * 120};
    for (int axis = 0; axis < 3; axis++) {
        assert_near(opened->position[axis], place[axis], 1e-3);
        assert_near(opened->direction[axis], axis == 1, 1e-6);
    }
    expect_hits(game, "+1@0.200");
}

TEST(windows_that_fall_between_two_snapshots_are_told_in_order) {
    test_game *game = combo_until(0.1);
    game_pose(game, 2, 0);
    expect_hits(game, "+1@0.400 -1@0.600 +2@1.200 -2@1.300");
}

TEST(a_hit_stop_holds_a_window_open_and_moves_the_strikes_end) {
    test_game *game = combo_until(0.5);
    BOUNDARY(game, SPI_RATE_CHANGE, .montage = 1, .play_rate = 0);
    game_play(game, still, 0.5 + 1 / 60.0, 0.8 + 1 / 60.0);
    ck_assert(last_of(game, SP_EVENT_FORECAST)->forecast.withdrawn);
    BOUNDARY(game, SPI_RATE_CHANGE, .montage = 1, .play_rate = 1);
    game_play(game, drift, 0.8 + 1 / 60.0, 1);
    ck_assert(!last_of(game, SP_EVENT_FORECAST)->forecast.withdrawn);
    assert_near(last_of(game, SP_EVENT_FORECAST)->forecast.stroke_end, 0.9, 1e-6);
    expect_hits(game, "+1@0.400 -1@0.900");
}

TEST(a_play_that_starts_inside_a_window_opens_it_at_once_and_skips_those_before) {
    test_game *game = start_game();
    BOUNDARY(game, SPI_MONTAGE_START, "combo", 1, .position = 1.25f);
    game_play(game, drift, 3, 4);
    expect_hits(game, "+2@3.000 -2@3.050");
}

static const spi_command STOPS[] = {
    {SPI_COMMAND_BOUNDARY, .boundary = {SPI_MONTAGE_INTERRUPTED, .montage = 1}},
    {SPI_COMMAND_BOUNDARY, .boundary = {SPI_MONTAGE_START, "next section", 1}},
    {SPI_COMMAND_BOUNDARY, .boundary = {SPI_MONTAGE_START, "stagger", 2}},
    {SPI_COMMAND_BOUNDARY, .boundary = {SPI_START_ACTION}},
    {SPI_COMMAND_RESET},
    {SPI_COMMAND_OPEN, .open = {"arm"}},
    {SPI_COMMAND_CLOSE},
};

static test_game *stop_combo(double time, spi_command stop) {
    test_game *game = combo_until(time);
    game_run(game, stop);
    if (stop.kind != SPI_COMMAND_CLOSE) {
        game_play(game, drift, time + 1 / 60.0, 2);
    }
    return game;
}

TEST_EACH(whatever_stops_a_play_closes_its_open_hit_and_withdraws_its_strike, SPI_COUNT(STOPS)) {
    test_game *game = stop_combo(0.5, STOPS[_i]);
    ck_assert(last_of(game, SP_EVENT_FORECAST)->forecast.withdrawn);
    expect_hits(game, "+1@0.400 !1@0.500");
}

TEST_EACH(a_play_that_is_stopped_in_the_frame_before_its_window_has_none, SPI_COUNT(STOPS)) {
    expect_hits(stop_combo(23 / 60.0, STOPS[_i]), "");
}

TEST(an_interruption_closes_a_hit_though_no_snapshot_follows) {
    test_game *game = combo_until(0.5);
    BOUNDARY(game, SPI_MONTAGE_INTERRUPTED, .montage = 1);
    expect_hits(game, "+1@0.400 !1@0.500");
}

TEST(a_play_that_ends_has_played_its_last_step) {
    test_game *game = combo_until(1.1);
    BOUNDARY(game, SPI_MONTAGE_END, .montage = 1);
    BOUNDARY(game, SPI_MONTAGE_START, "spin", 1);
    game_pose(game, 1.25, 0);
    expect_hits(game, "+1@0.400 -1@0.600 +2@1.200 !2@1.250 +1@1.250");
}

TEST(each_lap_of_a_loop_has_its_hit_and_an_end_at_the_seam_begins_no_other) {
    test_game *game = start_game();
    BOUNDARY(game, SPI_MONTAGE_START, "spin", 1, .loop_length = 0.5f);
    game_play(game, drift, 0, 1.5);
    BOUNDARY(game, SPI_MONTAGE_END, .montage = 1);
    game_pose(game, 1.51, 0);
    expect_hits(game, "+1@0.000 -1@0.500 +1@0.500/1 -1@1.000/1 +1@1.000/2 -1@1.500/2");
}

TEST(a_window_may_span_a_loops_seam_and_each_lap_is_foretold) {
    test_game *game = start_game();
    BOUNDARY(game, SPI_START_ACTION, "seam", .loop_length = 0.5f);
    game_play(game, drift, 0, 1.2);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_FORECAST], 3);
    assert_near(last_of(game, SP_EVENT_FORECAST)->forecast.peak_time, 1.45, 1e-6);
    expect_hits(game, "+1@0.400 -1@0.600 +1@0.900/1 -1@1.100/1");
}

TEST(of_the_laps_in_a_long_hitch_the_last_two_are_told) {
    test_game *game = start_game();
    BOUNDARY(game, SPI_MONTAGE_START, "spin", 1, .loop_length = 0.5f);
    game_pose(game, 0, 0);
    game_pose(game, 4.25, 0);
    expect_hits(game, "+1@0.000 -1@0.500 +1@3.500/7 -1@4.000/7 +1@4.000/8");
}

TEST(an_explicit_action_has_its_hits_after_it_has_settled_and_after_its_five_seconds) {
    test_game *game = start_game();
    BOUNDARY(game, SPI_START_ACTION, "late");
    game_play(game, reach, 0, 7);
    expect_hits(game, "+1@6.000 -1@6.500");
}

TEST_EACH(wild_times_neither_bring_a_hit_forward_nor_lose_it, SPI_MOST_WILD_TIMES) {
    test_game *game = combo_until(0.2);
    for (int i = 0; i <= _i; i++) {
        game_pose(game, 2000 + i, 0);
    }
    game_play(game, drift, 0.25, 1);
    expect_hits(game, "+1@0.400 -1@0.600");
}

TEST(an_end_with_a_wild_time_opens_no_hit) {
    test_game *game = combo_until(0.5);
    BOUNDARY(game, SPI_MONTAGE_END, .montage = 1);
    game_pose(game, 1e6, 0);
    expect_hits(game, "+1@0.400 !1@0.500");
}

TEST(a_loop_may_start_any_number_of_laps_in) {
    test_game *game = start_game();
    BOUNDARY(game, SPI_MONTAGE_START, "spin", 1, .position = 4e16f, .loop_length = 0.5f);
    game_play(game, drift, 0, 0.6);
    expect_hits(game, "+1@0.000 -1@0.500 +1@0.500/1");
}

TEST(a_leap_that_the_next_snapshots_bear_out_is_followed) {
    test_game *game = combo_until(0.5);
    game_play(game, drift, 60, 60.1);
    expect_hits(game, "+1@0.400 -1@0.600 +2@1.200 -2@1.300");
}

TEST(a_culled_character_has_its_hit_closed_and_its_last_play_begun) {
    test_game *game = combo_until(0.5);
    for (uint64_t montage = 1; montage < 100; montage++) {
        BOUNDARY(game, SPI_MONTAGE_INTERRUPTED, .montage = montage);
        BOUNDARY(game, SPI_MONTAGE_START, "combo", montage + 1);
    }
    ck_assert_str_eq(hits_of(game), "+1@0.400 !1@0.500");
    game_play(game, drift, 60, 61);
    ck_assert_uint_eq(last_of(game, SP_EVENT_HIT_WINDOW)->hit_window.montage, 100);
    expect_hits(game, "+1@0.400 !1@0.500 +1@60.400 -1@60.600");
}
