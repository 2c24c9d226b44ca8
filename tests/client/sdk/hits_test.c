/* Hit windows as a game sees them: with no round trip, and whatever becomes of its server. */
#include <math.h>
#include <stdio.h>

#include "tests/client/sdk/game.h"

static const sp_hit HITS[] = {{sizeof(sp_hit), 3, "right", 0.25f, 0.5f},
                              {sizeof(sp_hit), 2, "left", 0.51f, 0.52f}};
static const sp_pinned_action PINNED = {sizeof PINNED, .context = "pinned", HITS, SPI_COUNT(HITS)};

static test_game *open_hero(test_game *game) {
    sp_profile profile = hands_profile();
    profile.actions = &PINNED;
    profile.action_count = 1;
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    return game;
}

static double glide(double t, double start, double seconds) {
    return (1 - cos(M_PI * fmin(fmax((t - start) / seconds, 0), 1))) / 2;
}

/* The right hand thrusts from 0.3 s to 0.5 s after each whole 2 s, and draws back slowly. */
static void fight_until(test_game *game, int frame) {
    for (; game->frame < frame; game->frame++) {
        double t = game->frame % 120 / 60.0;
        const float hands[] = {
            (float)(80 * (glide(t, 0.3, 0.2) - glide(t, 0.6, 0.8))), 20, 140, 0, -20, 140};
        assert_ok(game, sp_submit_snapshot(game->client, HERO,
                                           SP_WITH(sp_snapshot, .time = game->frame / 60.0,
                                                   .bone_count = 2, .positions = hands)));
    }
}

static void start(test_game *game, const char *context) {
    assert_ok(game,
              sp_start_montage(game->client, HERO, 1, SP_WITH(sp_action, .context = context)));
}

/* Polls, asserts that so many of the kind have come in all, and gives the last. */
static const sp_event *last_of(test_game *game, sp_event_kind kind, size_t count) {
    game_poll(game);
    ck_assert_uint_eq(game->log.counts[kind], count);
    for (size_t i = game->log.count; i-- > 0;) {
        if (game->log.events[i].kind == kind) {
            return &game->log.events[i];
        }
    }
    return NULL;
}

static const sp_hit_window *last_hit(test_game *game, size_t count) {
    const sp_event *event = last_of(game, SP_EVENT_HIT_WINDOW, count);
    return event ? &event->hit_window : NULL;
}

static void teach_thrust(test_game *game) {
    start(game, "thrust");
    fight_until(game, 110);
    assert_ok(game, sp_end_montage(game->client, HERO, 1));
    fight_until(game, 120);
    game_sync(game);
}

TEST_EACH(a_pinned_hit_comes_in_its_own_frame_with_no_flush_and_only_once, 2) {
    test_game *game = open_hero(_i ? game_in_process(NULL) : game_connect(NULL));
    start(game, "pinned");
    fight_until(game, 15);
    last_hit(game, 0);
    fight_until(game, 16);
    ck_assert(last_hit(game, 1)->open && last_hit(game, 1)->time == 0.25);
    fight_until(game, 31);
    const sp_hit_window *closed = last_hit(game, 2);
    ck_assert(!closed->open && !closed->cut_short && closed->direction[0] == 1);
    ck_assert_double_eq_tol(closed->position[0], 80, 1e-3);
    assert_ok(game, sp_end_montage(game->client, HERO, 1));
    game->frame = 35;
    fight_until(game, 36);
    game_sync(game);
    ck_assert_str_eq(last_hit(game, 4)->region, "left");
    game_finish(game);
}

TEST(a_learned_hit_needs_no_flush_either) {
    test_game *game = open_hero(game_connect(NULL));
    teach_thrust(game);
    start(game, "thrust");
    fight_until(game, 120 + 25);
    ck_assert(last_hit(game, 1)->open);
    assert_ok(game, sp_interrupt_montage(game->client, HERO, 1));
    ck_assert(last_hit(game, 2)->cut_short && last_hit(game, 2)->time == 2.4);
    fight_until(game, 240);
    game_sync(game);
    last_hit(game, 2);
    game_finish(game);
}

TEST(what_was_learned_outlives_its_server_in_the_stand_in_and_on_the_next) {
    test_server spare;
    test_game *game = game_connect(NULL);
    server_start_on_unix_socket(&spare, NULL);
    char both[2 * sizeof spare.address + 2];
    snprintf(both, sizeof both, "%s,%s", game->server.address, spare.address);
    sp_disconnect(game->client);
    game->client = game_make_client_with(game, (sp_options){.address = both});
    teach_thrust(open_hero(game));
    server_kill(&game->server);
    game_poll_until(game, SP_EVENT_RECONNECTED, 1);
    for (size_t play = 1; play <= 2; play++) {
        start(game, "thrust");
        fight_until(game, 120 * (int)(play + 1));
        game_sync(game);
        const sp_forecast *told = &last_of(game, SP_EVENT_FORECAST, play)->forecast;
        ck_assert_double_eq_tol(told->peak_time, 2.0 * (double)play + 0.4, 0.01);
        last_hit(game, 2 * play);
        if (play == 1) {
            server_kill(&spare);
            game_poll_until(game, SP_EVENT_CUT_OFF, 2);
        }
    }
    game_finish(game);
}

TEST(a_lost_servers_forecast_is_withdrawn_though_the_interruption_was_lost_with_it) {
    test_game *game = open_hero(game_connect(NULL));
    teach_thrust(game);
    start(game, "thrust");
    fight_until(game, 125);
    game_sync(game);
    ck_assert(!last_of(game, SP_EVENT_FORECAST, 1)->forecast.withdrawn);
    assert_ok(game, sp_interrupt_montage(game->client, HERO, 1));
    server_kill(&game->server);
    game_poll_until(game, SP_EVENT_CUT_OFF, 1);
    fight_until(game, 240);
    const sp_forecast *told = &last_of(game, SP_EVENT_FORECAST, 2)->forecast;
    ck_assert(told->withdrawn && told->montage == 1 && told->strike == 1);
    ck_assert_str_eq(told->context, "thrust");
    last_hit(game, 0);
    game_finish(game);
}

TEST(a_client_that_ends_for_good_closes_its_hits_before_its_last_event) {
    test_game *game = game_connect(NULL);
    game->never_reconnect = true;
    sp_disconnect(game->client);
    game->client = game_make_client(game, NULL);
    open_hero(game);
    start(game, "pinned");
    fight_until(game, 20);
    game_sync(game);
    server_kill(&game->server);
    game_poll_until_disconnected(game);
    ck_assert(last_hit(game, 2)->cut_short);
    ck_assert_int_eq(game->log.events[game->log.count - 1].kind, SP_EVENT_DISCONNECTED);
    game_finish(game);
}

static uint32_t hits_at(test_game *game, const char *context, float from, float to) {
    sp_active_hits found = SP_DEFAULT(sp_active_hits);
    assert_ok(game, sp_hits_at(game->client, "hands", context, from, to, &found));
    uint32_t digits = 0;
    for (uint32_t i = 0; i < found.count; i++) {
        const sp_active_hit *hit = &found.hits[i];
        ck_assert_str_eq(hit->region, HITS[hit->hit - 1].region);
        ck_assert(hit->open == HITS[hit->hit - 1].open &&
                  hit->strength == HITS[hit->hit - 1].strength);
        digits = 10 * digits + hit->hit;
    }
    return digits;
}

TEST(a_rollback_game_asks_for_the_hits_of_any_frame_in_any_order) {
    test_game *game = open_hero(game_in_process(NULL));
    ck_assert_uint_eq(hits_at(game, "pinned", 0.5f, 0.55f), 2);
    ck_assert_uint_eq(hits_at(game, "pinned", 0.2f, 0.24f), 0);
    ck_assert_uint_eq(hits_at(game, "pinned", 0.25f, 0.25f), 1);
    ck_assert_uint_eq(hits_at(game, "pinned", 0.45f, 0.5f), 1);
    ck_assert_uint_eq(hits_at(game, "pinned", 0, 1), 12);
    ck_assert_uint_eq(hits_at(game, "thrust", 0, 1), 0);
    sp_active_hits found = SP_DEFAULT(sp_active_hits);
    assert_refused(game, sp_hits_at(game->client, "hand", "pinned", 0, 1, &found), SP_NO_PROFILE,
                   "did you mean \"hands\"");
    assert_refused(game, sp_hits_at(game->client, "hands", "pinned", 1, 0, &found), SP_BAD_COMMAND,
                   "the earlier first");
    assert_refused(game, sp_hits_at(game->client, "hands", "pinned", 0, NAN, &found), SP_NOT_FINITE,
                   "nan");
    ck_assert_int_eq(sp_hits_at(game->client, "hands", "pinned", 0, 1, NULL), SP_BAD_COMMAND);
    game_finish(game);
}

static const struct {
    sp_hit hit;
    uint32_t flags;
    const char *words;
} FAULTS[] = {
    {{sizeof(sp_hit), 1, "tail", 0, 1}, 0, "actions[0]: hits[0]: its region is \"tail\""},
    {{sizeof(sp_hit), 1, "left", 1, 1}, 0, "close it after it opens"},
    {{sizeof(sp_hit), 1, "left", NAN, 1}, 0, "opens at nan"},
    {{sizeof(sp_hit), -1, "left", 0, 1}, 0, "its strength"},
    {{sizeof(sp_hit), 1, "left", 0, 1}, SP_PINNED_NO_ATTACK, "marked no_attack"},
    {{sizeof(sp_hit), 1, "left", 0, 1}, 2, "flags"},
};

TEST_EACH(a_hit_that_makes_no_sense_is_refused_with_its_place, SPI_COUNT(FAULTS)) {
    test_game *game = game_in_process(NULL);
    sp_profile profile = hands_profile();
    profile.actions = SP_WITH(sp_pinned_action, .context = "jab", .hits = &FAULTS[_i].hit,
                              .hit_count = 1, .flags = FAULTS[_i].flags);
    profile.action_count = 1;
    assert_refused(game, sp_define_profile(game->client, &profile), SP_BAD_PROFILE,
                   FAULTS[_i].words);
    game_finish(game);
}
