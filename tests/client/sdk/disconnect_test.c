#include <stdlib.h>

#include "tests/client/sdk/game.h"

static const sp_problem *last_problem(const test_game *game) {
    const sp_event *last = &game->log.events[game->log.count - 1];
    ck_assert_int_eq(last->kind, SP_EVENT_DISCONNECTED);
    ck_assert_int_eq(last->problem.status, SP_DISCONNECTED);
    return &last->problem;
}

TEST(when_a_tools_server_dies_each_open_cycle_ends_once_and_then_the_client) {
    test_game *game = game_connect(NULL);
    sp_disconnect(game->client);
    game->never_reconnect = true;
    game->client = game_make_client(game, NULL);
    sp_profile profile = hands_profile();
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    assert_ok(game, sp_start_montage(game->client, HERO, 3, SP_WITH(sp_action, .context = "jab")));
    game_play_until(game, 34);
    game_sync(game);
    assert_ok(game, sp_close(game->client, HERO)); /* which the server never hears of */
    server_kill(&game->server);
    game_poll_until_disconnected(game);
    game_poll(game);

    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 2);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_DISCONNECTED], 1);
    assert_contains(last_problem(game)->message, game->server.address);
    const sp_cycle_end *end = game_cycle_end(game, "left");
    ck_assert(end->reason == SP_END_DISCONNECTED && end->cycle == 1 && end->montage == 3);
    ck_assert_str_eq(end->context, "jab");
    ck_assert(end->main_peak_time == game_response(game, "left", SP_STAGE_PEAK)->time);
    ck_assert(end->time > end->main_peak_time && end->main_stroke == 1);
    ck_assert(!spi_client_wait(game->client, -1));
    game_finish(game);
}

TEST(a_cycle_that_the_server_ended_is_not_ended_again) {
    test_game *game = game_start(0, 0);
    game_play_until(game, 90);
    game_sync(game);
    server_stop(&game->server);
    game_poll_until(game, SP_EVENT_CUT_OFF, 1);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 2);
    ck_assert_int_eq(game_cycle_end(game, "left")->reason, SP_END_SETTLED);
    game_finish(game);
}

static void *allocate_nothing(void *user, size_t size) {
    (void)size;
    return user;
}

static const struct {
    sp_options options;
    const char *words;
} BAD_OPTIONS[] = {
    {{sizeof(sp_options), .address = "unix:/dev/null/socket,"}, "empty"},
    {{sizeof(sp_options), .address = "unix:/dev/null/socket, 127.0.0.1:port"}, "port"},
    {{sizeof(sp_options), .address = "unix:/dev/null/socket", .flags = 1ULL << 40}, "flags"},
    {{sizeof(sp_options), .address = "unix:/dev/null/socket", .ca_pem = "none"}, "certificate"},
    {{sizeof(sp_options), .address = "127.0.0.1:port"}, "port"},
    {{sizeof(sp_options), .address = "unix:/dev/null/socket", .world = "\xff"}, "UTF-8"},
    {{sizeof(sp_options), .address = "unix:/dev/null/socket", .allocate = allocate_nothing},
     "release"},
    {{0, .address = "unix:/dev/null/socket"}, "sizeof(sp_options)"},
};

TEST_EACH(options_that_can_never_work_are_final_and_say_why, SPI_COUNT(BAD_OPTIONS)) {
    test_game *game = calloc(1, sizeof *game);
    ck_assert_ptr_nonnull(game);
    game->client = sp_connect(&BAD_OPTIONS[_i].options);
    game_poll_until_disconnected(game);
    ck_assert_uint_eq(game->log.count, 1);
    assert_contains(last_problem(game)->message, BAD_OPTIONS[_i].words);
    game_finish(game);
}
