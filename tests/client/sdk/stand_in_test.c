/* A game loses nothing to a server that hangs, has no room, or has given its world's name away. */
#include <math.h>
#include <signal.h>
#include <stdio.h>

#include "tests/client/sdk/game.h"

enum {
    BEAT = 60, /* frames: the hands reach out in one, and back in the next */
};

static void open_character(test_game *game, uint64_t character) {
    assert_ok(game, sp_open(game->client, character, SP_WITH(sp_session, .profile = "hands")));
}

/* One frame of characters HERO and up, each of which starts a new montage in each beat. */
static void play_frame(test_game *game, uint64_t characters) {
    int frame = game->frame++;
    float reach = reach_at(frame % BEAT);
    reach = frame / BEAT % 2 ? reach_at(BEAT) - reach : reach;
    const float hands[] = {reach, 20, 140, 0, -20, 140};
    for (uint64_t id = HERO; id < HERO + characters; id++) {
        if (frame % BEAT == 0) {
            assert_ok(game, sp_start_montage(
                                game->client, id, 1,
                                SP_WITH(sp_action, .context = frame / BEAT % 2 ? "back" : "out")));
        }
        assert_ok(game, sp_submit_snapshot(game->client, id,
                                           SP_WITH(sp_snapshot, .time = frame / 60.0,
                                                   .bone_count = 2, .positions = hands)));
        assert_ok(game,
                  sp_request_play_rate(game->client, id, SP_WITH(sp_locomotion, .speed = 150)));
    }
    assert_ok(game, sp_flush(game->client));
}

static void play_served(test_game *game, uint64_t characters, int until) {
    while (game->frame < until) {
        play_frame(game, characters);
        game_sync(game);
        game->now += 1 / 60.0;
    }
}

/* One in each beat, on time and under its own context. */
static void expect_every_peak(const test_game *game, uint64_t character, int beats) {
    int seen = 0;
    uint32_t cycle = 0;
    for (const sp_event *event = game->log.events; event < game->log.events + game->log.count;
         event++) {
        if (event->kind == SP_EVENT_RESPONSE && event->character == character &&
            event->response.stage == SP_STAGE_PEAK) {
            assert_near(event->response.time, seen + 0.4, 0.005);
            ck_assert_str_eq(event->response.context, seen++ % 2 ? "back" : "out");
            ck_assert_uint_gt(event->response.cycle, cycle);
            cycle = event->response.cycle;
        }
    }
    ck_assert_int_eq(seen, beats);
}

TEST(the_ticks_that_a_hung_server_holds_are_answered_here_and_not_again_when_it_wakes) {
    test_game *game = game_start(0, 0);
    play_served(game, 1, BEAT - 5);
    ck_assert_int_eq(kill(game->server.pid, SIGSTOP), 0);
    /* A start, a whole stroke and a character's whole life are among them. */
    open_character(game, HERO + 1);
    while (game->frame < BEAT + 40) {
        play_frame(game, 2);
    }
    assert_ok(game, sp_close(game->client, HERO + 1));
    for (double since = game->now; !game->log.counts[SP_EVENT_CUT_OFF]; game_poll(game)) {
        game->now += 1 / 60.0;
        ck_assert(game->now - since <= 0.25);
    }
    expect_every_peak(game, HERO, 2);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 2);

    ck_assert_int_eq(kill(game->server.pid, SIGCONT), 0);
    game_poll_until(game, SP_EVENT_RECONNECTED, 1);
    play_served(game, 1, 3 * BEAT);
    expect_every_peak(game, HERO, 3);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_PLAY_RATE], 3 * BEAT + 45);
    ck_assert_uint_eq(game_state(game).poses_dropped, 0);
    game_finish(game);
}

static test_game *start_crowded(uint64_t characters) {
    test_game *game = game_connect((const char *[]){"--max-world-sessions=1", NULL});
    sp_profile profile = hands_profile();
    assert_ok(game, sp_define_profile(game->client, &profile));
    for (uint64_t id = HERO; id < HERO + characters; id++) {
        open_character(game, id);
    }
    return game;
}

TEST(a_character_that_the_server_has_no_room_for_is_served_here_from_its_first_pose) {
    test_game *game = start_crowded(3);
    while (game->frame < 40) {
        play_frame(game, 3);
    }
    play_served(game, 3, 4 * BEAT);
    for (uint64_t id = HERO; id < HERO + 3; id++) {
        expect_every_peak(game, id, 4);
    }
    ck_assert_uint_eq(game->log.counts[SP_EVENT_PLAY_RATE], (size_t)BEAT * 4 * 3);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_REFUSAL], 2);
    ck_assert_int_eq(game_state(game).connection, SP_CONNECTION_CONNECTED);
    game_finish(game);
}

TEST(it_moves_to_the_server_once_there_is_room) {
    test_game *game = game_connect((const char *[]){"--max-world-sessions=1", NULL});
    sp_profile profile = hands_profile();
    assert_ok(game, sp_define_profile(game->client, &profile));
    open_character(game, 1);
    open_character(game, HERO);
    play_served(game, 1, BEAT + 30);
    assert_ok(game, sp_close(game->client, 1));
    play_served(game, 1, 3 * BEAT);
    uint64_t answered_here = game_state(game).local_rates;
    play_served(game, 1, 4 * BEAT);
    ck_assert_uint_eq(game_state(game).local_rates, answered_here);
    expect_every_peak(game, HERO, 4);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 4);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_REFUSAL], 1);
    game_finish(game);
}

TEST(one_whose_profile_was_refused_is_served_here_and_the_game_hears_of_that_once) {
    test_game *game = game_connect((const char *[]){"--max-world-profiles=1", NULL});
    sp_profile profiles[] = {largest_profile(), hands_profile()};
    for (size_t i = 0; i < SPI_COUNT(profiles); i++) {
        assert_ok(game, sp_define_profile(game->client, &profiles[i]));
    }
    open_character(game, HERO);
    play_served(game, 1, 4 * BEAT);
    expect_every_peak(game, HERO, 4);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_REFUSAL], 2); /* of the profile, and the opening */
    game_finish(game);
}

TEST(one_that_is_served_here_ends_its_cycle_once_when_it_is_opened_again_or_the_server_dies) {
    test_game *game = start_crowded(3);
    play_served(game, 3, 20);
    open_character(game, HERO + 1);
    game_sync(game);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 1);
    ck_assert_int_eq(game_cycle_end(game, "right")->reason, SP_END_RESET);
    server_kill(&game->server);
    game_poll_until(game, SP_EVENT_CUT_OFF, 1);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 3);
    game_finish(game);
}

TEST(a_second_game_with_the_same_name_is_told_plays_here_and_has_the_name_once_it_is_free) {
    test_game *game = game_start(0, 0);
    play_served(game, 1, BEAT);
    sp_client *first = game->client;
    event_log_clear(&game->log);
    game->client = game_make_client(game, "arena");
    game_poll_until(game, SP_EVENT_CUT_OFF, 1);
    assert_contains(game->log.events[0].problem.message, "another game is running world \"arena\"");

    sp_client *second = game->client;
    game->client = first;
    play_served(game, 1, 2 * BEAT);
    ck_assert(game_state(game).connection == SP_CONNECTION_CONNECTED &&
              game_state(game).reconnects == 0);
    sp_disconnect(first);
    game->client = second;
    while (!game->log.counts[SP_EVENT_RECONNECTED]) {
        game->now += 0.01;
        spi_client_wait(game->client, 1);
        game_poll(game);
    }
    game_finish(game);
}
