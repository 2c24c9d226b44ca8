/* A game with two real servers, of which the first goes away. */
#include <signal.h>
#include <stdio.h>

#include "tests/client/sdk/game.h"
#include "tests/client/sdk/walker.h"

static test_game *connect_to_two(test_server *spare, sp_profile profile) {
    test_game *game = game_connect(NULL);
    server_start_on_unix_socket(spare, NULL);
    char both[2 * sizeof spare->address + 2];
    snprintf(both, sizeof both, "%s, %s", game->server.address, spare->address);
    sp_disconnect(game->client);
    game->client = game_make_client_with(game, (sp_options){.address = both});
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = profile.name)));
    game_sync(game);
    return game;
}

static void finish(test_game *game, test_server *spare) {
    ck_assert_uint_eq(game->log.counts[SP_EVENT_REFUSAL] + game->log.counts[SP_EVENT_DISCONNECTED],
                      0);
    game_finish(game);
    server_stop(spare);
}

static void fail_over(test_game *game) {
    server_kill(&game->server);
    game_poll_until(game, SP_EVENT_RECONNECTED, 1);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CUT_OFF], 1);
}

static void ask(test_game *game, uint64_t character, float speed) {
    assert_ok(game, sp_request_play_rate(game->client, character,
                                         SP_WITH(sp_locomotion, .speed = speed, .gait = 1)));
}

static sp_play_rate last_rate(test_game *game) {
    game_sync(game);
    const sp_event *last = &game->log.events[game->log.count - 1];
    ck_assert_int_eq(last->kind, SP_EVENT_PLAY_RATE);
    return last->play_rate;
}

TEST(a_cycle_ends_with_its_server_and_the_next_has_a_higher_number_and_the_same_context) {
    test_server spare;
    test_game *game = connect_to_two(&spare, hands_profile());
    assert_ok(game, sp_start_montage(game->client, HERO, 3,
                                     SP_WITH(sp_action, .context = "jab", .region_count = 1,
                                             .regions = (const char *[]){"right"})));
    game_play_until(game, 20);
    game_sync(game);
    fail_over(game);
    const sp_cycle_end *end = game_cycle_end(game, "right");
    ck_assert(end->reason == SP_END_DISCONNECTED && end->cycle == 1);

    event_log_clear(&game->log);
    game_play_until(game, 90);
    game_sync(game);
    const sp_response *brake = game_response(game, "right", SP_STAGE_BRAKE);
    ck_assert(brake->cycle == 2 && brake->montage == 3);
    ck_assert_str_eq(brake->context, "jab");
    ck_assert_str_eq(game_response(game, "left", SP_STAGE_BRAKE)->context, "");
    ck_assert_uint_eq(game_cycle_end(game, "right")->cycle, 2);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 4);
    finish(game, &spare);
}

TEST(an_action_that_has_settled_is_not_opened_again) {
    test_server spare;
    test_game *game = connect_to_two(&spare, hands_profile());
    assert_ok(game, sp_start_action(game->client, HERO, SP_WITH(sp_action, .context = "jab")));
    game_play_until(game, 90);
    game_sync(game);
    fail_over(game);
    event_log_clear(&game->log);
    for (int frame = 0; frame < 40; frame++) {
        const float positions[] = {reach_at(frame), 20, 140, 0, -20, 140};
        assert_ok(game, sp_submit_snapshot(game->client, HERO,
                                           SP_WITH(sp_snapshot, .time = 2 + frame / 60.0,
                                                   .bone_count = 2, .positions = positions)));
    }
    game_sync(game);
    ck_assert_str_eq(game_response(game, "right", SP_STAGE_PEAK)->context, "");
    finish(game, &spare);
}

TEST(a_character_keeps_the_definition_that_it_was_opened_with) {
    test_server spare;
    test_game *game = connect_to_two(&spare, hands_profile());
    assert_ok(game, sp_define_profile(game->client,
                                      SP_WITH(sp_profile, .name = "hands", .walk_speed = 75)));
    assert_ok(game, sp_open(game->client, 8, SP_WITH(sp_session, .profile = "hands")));
    fail_over(game);
    assert_ok(game, sp_open(game->client, 9, SP_WITH(sp_session, .profile = "hands")));
    for (uint64_t character = HERO; character <= 9; character++) {
        ask(game, character, 150);
        assert_near(last_rate(game).rate, character == HERO ? 1 : 2, 1e-6);
    }
    ck_assert_uint_eq(game_state(game).local_rates, 0);
    finish(game, &spare);
}

TEST(a_measured_ground_speed_bridges_the_time_until_the_next_server_has_one) {
    test_server spare;
    test_game *game = connect_to_two(&spare, walker_profile());
    test_walker walker = {.speed = WALKER_GROUND_SPEED, .rate = 1};
    for (int frame = 0; frame < 240; frame++) {
        walker_step(&walker, game->client, HERO);
    }
    ask(game, HERO, 240);
    float measured = last_rate(game).rate;
    assert_near(measured, 2, 0.05);
    fail_over(game);
    ask(game, HERO, 240);
    ck_assert(last_rate(game).rate == measured);
    assert_ok(game, sp_reset(game->client, HERO));
    ask(game, HERO, 240);
    ck_assert_int_ne(last_rate(game).source, SP_RATE_MODE_MEASURED);
    finish(game, &spare);
}

TEST(a_silent_server_is_left_within_250_ms_and_the_game_plays_on_meanwhile) {
    test_server spare;
    test_game *game = connect_to_two(&spare, pinning_profile());
    ck_assert_int_eq(kill(game->server.pid, SIGSTOP), 0);
    game_play_until(game, 3);
    ask(game, HERO, 150);
    assert_ok(game, sp_flush(game->client));
    for (int step = 0; step < 4; step++) {
        ck_assert_uint_eq(game->log.count, 0);
        game->now += 0.0625;
        game_poll(game);
    }
    assert_near(game->log.events[0].play_rate.rate, 1, 1e-6);
    ck_assert_int_eq(game->log.events[1].kind, SP_EVENT_CUT_OFF);
    assert_contains(game->log.events[1].problem.message, "silent for 0.2 s");

    assert_ok(game, sp_start_action(game->client, HERO, SP_WITH(sp_action, .context = "jab")));
    game_play_until(game, 5);
    ask(game, HERO, 300);
    game_poll_until(game, SP_EVENT_RECONNECTED, 1);
    assert_near(game->log.events[2].forecast.peak_time, 0.45, 1e-6);
    assert_near(game->log.events[3].play_rate.rate, 2, 1e-6);
    game_play_until(game, 6);
    game_sync(game);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_FORECAST], 1);
    sp_state state = game_state(game);
    ck_assert(state.poses_dropped == 0 && state.local_rates == 2 && state.reconnects == 1);
    ck_assert(state.ticks_sent == state.ticks_answered + 1 && state.ticks_in_flight == 0);
    server_kill(&game->server);
    finish(game, &spare);
}

TEST(a_game_with_no_memory_for_a_stand_in_is_told_and_reaches_the_next_server) {
    test_server spare;
    test_game *game = connect_to_two(&spare, largest_profile());
    game->heap.most_live = game->heap.live + 24;
    fail_over(game);
    finish(game, &spare);
}

TEST_EACH(a_montage_ends_in_the_stand_in_whichever_allocation_fails_for_the_next_server, 16) {
    test_server spare;
    test_game *game = connect_to_two(&spare, hands_profile());
    ck_assert_int_eq(kill(spare.pid, SIGSTOP), 0);
    server_kill(&game->server);
    game_poll_until(game, SP_EVENT_CUT_OFF, 1);
    for (uint64_t extra = 100; extra < 700; extra++) {
        assert_ok(game, sp_open(game->client, extra, SP_WITH(sp_session, .profile = "hands")));
    }
    assert_ok(game, sp_start_montage(game->client, HERO, 5, NULL));
    game_play_until(game, 3);
    game_poll(game);
    game->heap.fail_at = game->heap.allocations + 1 + (size_t)_i;
    ck_assert_int_eq(kill(spare.pid, SIGCONT), 0);
    while (!heap_failed(&game->heap) && game->log.counts[SP_EVENT_RECONNECTED] == 0) {
        game_poll(game);
    }
    game->heap.fail_at = 0;
    game_poll(game);
    assert_ok(game, sp_end_montage(game->client, HERO, 5));
    game_play_until(game, 40);
    game_sync(game);
    ck_assert_uint_eq(game_response(game, "right", SP_STAGE_PEAK)->montage, 0);
    finish(game, &spare);
}

TEST(a_server_that_drains_is_left_with_no_tick_lost) {
    test_server spare;
    test_game *game = connect_to_two(&spare, hands_profile());
    ck_assert_int_eq(kill(game->server.pid, SIGTERM), 0);
    size_t asked = 0;
    while (game_state(game).reconnects == 0) {
        ask(game, HERO, 150);
        asked++;
        assert_ok(game, sp_flush(game->client));
        spi_client_wait(game->client, 1);
        game_poll(game);
    }
    game_sync(game);
    sp_state state = game_state(game);
    ck_assert(state.ticks_sent == state.ticks_answered && state.local_rates == 0);
    ck_assert(game->log.counts[SP_EVENT_PLAY_RATE] == asked &&
              game->log.counts[SP_EVENT_CUT_OFF] == 0);
    server_stop_with(&game->server, 0);
    finish(game, &spare);
}
