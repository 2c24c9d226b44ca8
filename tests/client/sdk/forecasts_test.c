/* Forecasts as a game sees them: learned ones from the server, and pinned ones from the SDK. */
#include <stdio.h>

#include "client/sdk/client.h"
#include "tests/client/sdk/game.h"

static const char *const RIGHT[] = {"right"};
static const sp_action JAB = {sizeof JAB, .context = "jab", .regions = RIGHT, .region_count = 1};

static void open_hero(test_game *game, sp_profile profile, uint32_t flags) {
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game,
              sp_open(game->client, HERO, SP_WITH(sp_session, .flags = flags, .profile = "hands")));
}

static test_game *start_pinning(uint32_t session_flags) {
    test_game *game = game_connect(NULL);
    open_hero(game, pinning_profile(), session_flags);
    return game;
}

/* Asserts that so many forecasts have come, and gives the last. */
static const sp_forecast *last_of(test_game *game, size_t count) {
    game_poll(game);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_FORECAST], count);
    for (size_t i = game->log.count; i-- > 0;) {
        if (game->log.events[i].kind == SP_EVENT_FORECAST) {
            ck_assert_uint_eq(game->log.events[i].character, HERO);
            return &game->log.events[i].forecast;
        }
    }
    return NULL;
}

/* From time 0 on, as montage 3. */
static void start_jab(test_game *game, int frames) {
    game->frame = 0;
    assert_ok(game, sp_start_montage(game->client, HERO, 3, &JAB));
    game_play_until(game, frames);
}

static void teach_jab(test_game *game) {
    start_jab(game, 70);
    assert_ok(game, sp_end_montage(game->client, HERO, 3));
    game_play_until(game, 71);
    assert_ok(game, sp_reset(game->client, HERO));
}

TEST(a_second_play_is_foretold_by_the_server_and_withdrawn_if_interrupted) {
    test_game *game = game_start(0, 0);
    teach_jab(game);
    game_sync(game);
    start_jab(game, 1);
    last_of(game, 0);
    game_sync(game);
    const sp_forecast *told = last_of(game, 1);
    const sp_response *peak = game_response(game, "right", SP_STAGE_PEAK);
    ck_assert_str_eq(told->region, "right");
    ck_assert_str_eq(told->context, "jab");
    ck_assert(told->montage == 3 && told->strike == 1 && !told->withdrawn);
    ck_assert_double_eq_tol(told->peak_time, 0.4, 1 / 60.0);
    ck_assert_double_eq_tol(told->stroke_start,
                            game_response(game, "right", SP_STAGE_ACCELERATE)->time, 1 / 60.0);
    ck_assert_double_eq_tol(told->stroke_end, game_response(game, "right", SP_STAGE_BRAKE)->time,
                            1 / 60.0);
    ck_assert_float_eq_tol(told->strength, peak->strength, 0.01f);

    assert_ok(game, sp_interrupt_montage(game->client, HERO, 3));
    game_play_until(game, 2);
    game_sync(game);
    ck_assert(last_of(game, 2)->withdrawn);
    game_finish(game);
}

TEST_EACH(the_same_profile_at_each_spawn_keeps_what_was_learned_remote_or_in_process, 2) {
    test_game *game = _i ? game_in_process(NULL) : game_connect(NULL);
    open_hero(game, hands_profile(), 0);
    const spi_profile *first = spi_client_find(game->client, HERO)->profile;
    teach_jab(game);
    open_hero(game, hands_profile(), 0);
    ck_assert_ptr_eq(spi_client_find(game->client, HERO)->profile, first);
    start_jab(game, 1);
    game_sync(game);
    ck_assert_double_eq_tol(last_of(game, 1)->peak_time, 0.4, 1 / 60.0);
    game_finish(game);
}

TEST(a_profile_that_changes_at_each_spawn_leaves_nothing_behind) {
    test_game *game = game_in_process(NULL);
    sp_profile profile = hands_profile();
    size_t live[5];
    for (size_t i = 0; i < SPI_COUNT(live); i++) {
        profile.height = 170 + (float)i;
        open_hero(game, profile, 0);
        teach_jab(game);
        last_of(game, 0);
        live[i] = game->heap.live;
    }
    ck_assert_uint_eq(live[4], live[1]);
    game_finish(game);
}

TEST(a_pinned_strike_needs_no_flush_and_comes_only_once) {
    test_game *game = start_pinning(0);
    sp_action action = JAB;
    action.play_rate = 2;
    action.position = 0.1f;
    assert_ok(game, sp_start_montage(game->client, HERO, 3, &action));
    last_of(game, 0);
    assert_ok(game, game_submit(game, HERO, 60));
    ck_assert(spi_client_wait(game->client, 0));
    const sp_forecast *told = last_of(game, 1);
    ck_assert_uint_eq(spi_client_tick_counts(game->client).sent, 0);
    ck_assert_double_eq_tol(told->stroke_start, 1.05, 1e-6);
    ck_assert_double_eq_tol(told->peak_time, 1.15, 1e-6);
    ck_assert_double_eq_tol(told->stroke_end, 1.2, 1e-6);
    ck_assert(told->strength == 4 && told->spread == 0 && told->montage == 3 && told->strike == 1);
    game_sync(game);
    last_of(game, 1);
    game_finish(game);
}

TEST(a_hit_stop_withdraws_a_pinned_strike_and_its_end_foretells_it_later) {
    test_game *game = start_pinning(0);
    start_jab(game, 7);
    assert_ok(game, sp_set_montage_rate(game->client, HERO, 3, 0));
    game_play_until(game, 13);
    ck_assert(last_of(game, 2)->withdrawn);
    assert_ok(game, sp_set_montage_rate(game->client, HERO, 3, 1));
    game_play_until(game, 14);
    ck_assert(!last_of(game, 3)->withdrawn);
    ck_assert_double_eq_tol(last_of(game, 3)->peak_time, 0.5, 1e-6);
    game_finish(game);
}

TEST(a_preview_foretells_when_it_is_advanced_to_the_snapshot) {
    test_game *game = start_pinning(SP_SESSION_PREVIEW);
    start_jab(game, 7);
    assert_ok(game, sp_advance(game->client, HERO, 0.05));
    last_of(game, 0);
    assert_ok(game, sp_advance(game->client, HERO, 0.1));
    ck_assert_double_eq_tol(last_of(game, 1)->peak_time, 0.5, 1e-6);
    game_finish(game);
}

TEST(nothing_is_foretold_with_signals_off) {
    test_game *game = game_connect(NULL);
    sp_profile profile = pinning_profile();
    profile.flags = SP_PROFILE_DISABLE_SIGNALS;
    open_hero(game, profile, 0);
    start_jab(game, 2);
    game_sync(game);
    last_of(game, 0);
    game_finish(game);
}

TEST(a_forecast_is_a_copy_or_not_by_the_profile_of_its_own_session) {
    test_game *game = game_start(0, 0);
    teach_jab(game);
    start_jab(game, 1);
    open_hero(game, pinning_profile(), 0);
    start_jab(game, 1);
    open_hero(game, hands_profile(), 0);
    ck_assert(last_of(game, 2)->withdrawn);
    ck_assert_float_eq(last_of(game, 2)->strength, 2);
    game_sync(game);
    ck_assert(last_of(game, 4)->withdrawn);
    ck_assert_float_ne(last_of(game, 4)->strength, 2);
    game_finish(game);
}

TEST(a_pinned_strike_is_withdrawn_though_the_server_has_closed_its_settled_window) {
    test_game *game = start_pinning(0);
    assert_ok(game, sp_start_action(game->client, HERO, SP_WITH(sp_action, .context = "flurry")));
    game_play_until(game, 90);
    game_sync(game);
    ck_assert_int_eq(game_cycle_end(game, "left")->reason, SP_END_SETTLED);
    assert_ok(game, sp_cancel_action(game->client, HERO));
    ck_assert(last_of(game, 5)->withdrawn && last_of(game, 5)->peak_time == 6);
    game_finish(game);
}

enum {
    MOST_STRIKES = 2 * SPI_MAX_STRIKES
};

/* Two regions of this name's length, and `count` actions with all the strikes that those allow. */
static sp_status define_many(test_game *game, size_t name_size, size_t count) {
    static char names[2][SPI_MAX_NAME_SIZE + 1];
    static char contexts[SPI_MAX_ACTIONS][8];
    static sp_pinned_action actions[SPI_MAX_ACTIONS];
    sp_profile profile = hands_profile();
    sp_region regions[] = {profile.regions[0], profile.regions[1]};
    sp_strike strikes[MOST_STRIKES];
    for (size_t i = 0; i < MOST_STRIKES; i++) {
        regions[i % 2].name = memset(names[i % 2], i % 2 ? 'l' : 'r', name_size);
        names[i % 2][name_size] = '\0';
        strikes[i] = (sp_strike){sizeof *strikes, names[i % 2], 1, 2, 3, 4};
    }
    for (size_t i = 0; i < count; i++) {
        snprintf(contexts[i], sizeof contexts[i], "%d", (int)(i % SPI_MAX_ACTIONS));
        actions[i] = (sp_pinned_action){sizeof *actions, MOST_STRIKES, strikes, contexts[i]};
    }
    profile.regions = regions;
    profile.actions = actions;
    profile.action_count = count;
    return sp_define_profile(game->client, &profile);
}

TEST(a_profile_may_fill_a_tick_and_no_more) {
    test_game *game = game_start(0, 0);
    assert_ok(game, define_many(game, 100, SPI_MAX_ACTIONS));
    assert_ok(game, define_many(game, 100, SPI_MAX_ACTIONS));
    assert_refused(game, define_many(game, 110, SPI_MAX_ACTIONS), SP_BAD_PROFILE, "pin fewer");
    game_sync(game);
    ck_assert_uint_eq(game->log.count, 0);
    game_finish(game);
}

TEST(a_crowd_that_strikes_at_once_earns_no_reply_past_the_limit) {
    test_game *game = game_connect(NULL);
    assert_ok(game, define_many(game, SPI_MAX_NAME_SIZE, 1));
    const sp_action action = {sizeof action, .context = "0"};
    const size_t crowd = 1800;
    for (size_t id = 0; id < crowd; id++) {
        assert_ok(game, sp_open(game->client, id, SP_WITH(sp_session, .profile = "hands")));
        assert_ok(game, sp_start_action(game->client, id, &action));
    }
    game_sync(game);
    for (size_t id = 0; id < crowd; id++) {
        assert_ok(game, game_submit(game, id, 0));
    }
    game_sync(game);
    for (size_t id = 0; id < crowd; id++) {
        assert_ok(game, sp_close(game->client, id));
    }
    game_sync(game);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_DISCONNECTED], 0);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_FORECAST], 2 * crowd * MOST_STRIKES);
    game_finish(game);
}

TEST(forecasts_that_are_not_polled_are_bounded_and_none_is_lost) {
    test_game *game = game_connect(NULL);
    assert_ok(game, define_many(game, 1, 1));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    assert_ok(game, sp_start_action(game->client, HERO, SP_WITH(sp_action, .context = "0")));
    for (int frame = 0; frame < SPI_MAX_UNPOLLED / MOST_STRIKES; frame++) {
        assert_ok(game, sp_set_action_rate(game->client, HERO, 0.001f));
        assert_ok(game, game_submit(game, HERO, frame));
    }
    assert_refused(game, sp_cancel_action(game->client, HERO), SP_OVER_LIMIT, "call sp_poll");
    last_of(game, SPI_MAX_UNPOLLED);
    assert_ok(game, sp_cancel_action(game->client, HERO));
    last_of(game, SPI_MAX_UNPOLLED + MOST_STRIKES);
    game_finish(game);
}

TEST(a_bad_pinned_action_is_refused_with_its_place) {
    test_game *game = game_connect(NULL);
    sp_profile profile = pinning_profile();
    sp_strike strike = {0, "tail", 1, 2, 3};
    sp_pinned_action action = {sizeof action, 1, NULL, "swipe"};
    profile.actions = &action;
    profile.action_count = 1;
    assert_refused(game, sp_define_profile(game->client, &profile), SP_BAD_PROFILE,
                   "actions[0]: it counts 1 strikes, but their array is NULL");
    action.strikes = &strike;
    assert_refused(game, sp_define_profile(game->client, &profile), SP_BAD_PROFILE,
                   "sizeof(sp_strike)");
    strike.size = sizeof strike;
    assert_refused(game, sp_define_profile(game->client, &profile), SP_BAD_PROFILE,
                   "actions[0]: strikes[0]: its region is \"tail\"");
    game_finish(game);
}

TEST(a_loaded_action_has_a_limit_of_strikes) {
    /* One action of 0x40002 bytes, which are 131,073 empty strikes. */
    static uint8_t bytes[4 + 0x40002] = {0x52, 0x82, 0x80, 0x10};
    for (size_t i = 4; i < sizeof bytes; i += 2) {
        bytes[i] = 0x12;
    }
    test_game *game = game_connect(NULL);
    assert_refused(game, sp_load_profile(game->client, bytes, sizeof bytes), SP_BAD_PROFILE,
                   "131073 strikes; the limit is 512");
    game_finish(game);
}
