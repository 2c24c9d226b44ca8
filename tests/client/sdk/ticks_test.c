/* How frames become ticks, and what happens when one side does not keep up. */
#include <signal.h>

#include "core/model/limits.h"
#include "sixphase/v1/analyzer.pb-c.h"
#include "tests/client/sdk/game.h"

typedef struct replies {
    uint64_t count;
    size_t largest;
} replies;

static void note_reply(void *user, const uint8_t *bytes, size_t size) {
    replies *seen = user;
    Sixphase__V1__TickReply *reply = sixphase__v1__tick_reply__unpack(NULL, size, bytes);
    ck_assert_ptr_nonnull(reply);
    seen->count++;
    ck_assert_uint_eq(reply->sequence, seen->count);
    seen->largest = size > seen->largest ? size : seen->largest;
    sixphase__v1__tick_reply__free_unpacked(reply, NULL);
}

static sp_status request_rate(test_game *game, uint64_t character) {
    return sp_request_play_rate(game->client, character,
                                SP_WITH(sp_locomotion, .speed = 150, .gait = 1));
}

TEST(a_frame_is_one_tick_and_an_empty_one_is_none) {
    test_game *game = game_start(0, 0);
    replies seen = {0};
    spi_client_set_reply_hook(game->client, note_reply, &seen);
    game_play_until(game, 60);
    game_sync(game);
    game_sync(game);
    game_poll(game);
    spi_tick_counts ticks = spi_client_tick_counts(game->client);
    ck_assert(ticks.sent == 1 && ticks.answered == 1 && seen.count == 1);
    struct pollfd descriptor;
    ck_assert(!spi_client_ready(game->client, &descriptor) && descriptor.fd >= 0);
    game_finish(game);
}

TEST(a_frame_with_more_commands_than_a_tick_holds_is_split) {
    test_game *game = game_start(0, 0);
    size_t accepted = 0;
    for (int i = 0; i < SPI_MAX_TICK_COMMANDS + 1; i++) {
        accepted += request_rate(game, HERO) == SP_OK;
    }
    game_sync(game);
    ck_assert_uint_eq(accepted, SPI_MAX_TICK_COMMANDS + 1);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_PLAY_RATE], accepted);
    game_finish(game);
}

/* Each open of it is a few bytes, and is answered with 4 KiB of bone names. */
static void define_wordy_profile(test_game *game) {
    char names[SPI_MAX_POINTS][SPI_MAX_NAME_SIZE + 1] = {0};
    sp_point points[SPI_MAX_POINTS];
    for (int i = 0; i < SPI_MAX_POINTS; i++) {
        points[i] = (sp_point){memset(names[i], 'a' + i, SPI_MAX_NAME_SIZE)};
    }
    sp_region region = {sizeof region, .name = "all", .points = points, .point_count = 16};
    assert_ok(game,
              sp_define_profile(game->client, SP_WITH(sp_profile, .name = "wordy",
                                                      .regions = &region, .region_count = 1)));
}

TEST(a_frame_whose_reply_would_be_too_large_is_split_and_loses_no_event) {
    test_game *game = game_connect(NULL);
    replies seen = {0};
    spi_client_set_reply_hook(game->client, note_reply, &seen);
    define_wordy_profile(game);
    for (int i = 0; i < 6000; i++) {
        sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "wordy"));
        request_rate(game, HERO);
    }
    game_sync(game);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_PLAY_RATE], 6000);
    ck_assert(seen.count > 2 && seen.largest <= SPI_MAX_REPLY_SIZE / 2);
    game_finish(game);
}

TEST(a_profile_defined_again_in_mid_frame_changes_only_later_opens) {
    test_game *game = game_start(0, 0);
    sp_profile slower = *SP_WITH(sp_profile, .name = "hands", .walk_speed = 75);
    assert_ok(game, sp_define_profile(game->client, &slower));
    assert_ok(game, sp_open(game->client, 8, SP_WITH(sp_session, .profile = "hands")));
    assert_ok(game, game_submit(game, HERO, 0));
    assert_ok(game, request_rate(game, HERO));
    assert_ok(game, request_rate(game, 8));
    game_sync(game);
    ck_assert_uint_eq(game->log.count, 2);
    assert_near(game->log.events[0].play_rate.rate, 1, 1e-6);
    assert_near(game->log.events[1].play_rate.rate, 2, 1e-6);
    game_finish(game);
}

TEST(commands_are_refused_while_the_server_is_far_behind_and_none_is_lost) {
    test_game *game = game_start(SP_PROFILE_DISABLE_SIGNALS, 0);
    game_sync(game);
    ck_assert_int_eq(kill(game->server.pid, SIGSTOP), 0);
    char context[SPI_MAX_NAME_SIZE + 1] = {0};
    sp_action action = {sizeof action, .context = memset(context, 'x', SPI_MAX_NAME_SIZE)};
    size_t rates = 0;
    for (int i = 0; sp_start_action(game->client, HERO, &action) == SP_OK; i++) {
        if (i % 1000 == 0) {
            rates += request_rate(game, HERO) == SP_OK;
            assert_ok(game, sp_flush(game->client));
        }
    }
    assert_refused(game, request_rate(game, HERO), SP_OVER_LIMIT, "not keeping up");

    ck_assert_int_eq(kill(game->server.pid, SIGCONT), 0);
    game_sync(game);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_PLAY_RATE], rates);
    assert_ok(game, request_rate(game, HERO));
    game_finish(game);
}
