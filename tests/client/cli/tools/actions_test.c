/* What is learned and foretold, as `actions` and `watch` print it. */
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/client/cli/program.h"
#include "tests/client/cli/screen.h"
#include "tests/client/sdk/game.h"

enum {
    WHOLE = 70,   /* frames of a play */
    WIND_UP = 12, /* before the hands move */
};

static test_program program;

static test_game *start_arena(void) {
    test_game *game = game_start(0, 0);
    game_sync(game);
    setenv("SIXPHASE_SERVER", game->server.address, 1);
    return game;
}

/* Each play starts on a clock of its own, at 0. */
static void play(test_game *game, const char *profile, const char *context, int frames) {
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = profile)));
    assert_ok(game, sp_start_action(game->client, HERO, SP_WITH(sp_action, .context = context)));
    game->frame = 0;
    game_play_until(game, frames);
    assert_ok(game, sp_cancel_action(game->client, HERO));
    game_play_until(game, frames + 1);
    game_sync(game);
}

static void assert_profile_takes(const char *actions) {
    char path[] = "/tmp/sixphase-actions-XXXXXX";
    int file = mkstemp(path);
    ck_assert_int_ge(file, 0);
    dprintf(file,
            "{\"name\": \"hands\", \"regions\": ["
            "{\"name\": \"right\", \"points\": [{\"bone\": \"hand_r\"}]},"
            "{\"name\": \"left\", \"points\": [{\"bone\": \"hand_l\"}]}], \"actions\": %s}",
            actions);
    close(file);
    int status = program_run(&program, ARGUMENTS("profile", "check", path, "--print"));
    unlink(path);
    ck_assert_msg(status == 0, "%s", program.errors);
    ck_assert_int_eq(count_of(program.output, "\"peak\""), 2);
}

TEST(learned_actions_are_a_table_for_people_and_json_for_a_profile) {
    test_game *game = start_arena();
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions")), 0);
    assert_contains(program.output, "Nothing is learned yet");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions", "--json")), 0);
    ck_assert_str_eq(program.output, "[]\n");

    play(game, "hands", "jab\033[2J", WHOLE);
    assert_ok(game, sp_start_action(game->client, HERO, SP_WITH(sp_action, .context = "stand")));
    game_play_until(game, 2 * WHOLE);
    assert_ok(game, sp_cancel_action(game->client, HERO));
    game_play_until(game, 2 * WHOLE + 1);
    game_sync(game);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions")), 0);
    assert_contains(program.output, "hands    jab?[2J      1");
    assert_contains(program.output, "no strike");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions", "arena", "--json")), 0);
    json_t *actions = json_loads(program.output, 0, NULL);
    const char *context = NULL;
    double peak = 0;
    ck_assert_int_eq(
        json_unpack(actions, "[{s:s, s:[{s:F}]}!]", "context", &context, "strikes", "peak", &peak),
        0);
    ck_assert_str_eq(context, "jab\033[2J");
    assert_near(peak, game_response(game, "right", SP_STAGE_PEAK)->time, 1e-3);
    json_decref(actions);
    assert_profile_takes(program.output);
    game_finish(game);
}

TEST(actions_asks_which_profile_or_world_is_meant) {
    test_game *game = start_arena();
    sp_profile twin = hands_profile();
    twin.name = "twin";
    assert_ok(game, sp_define_profile(game->client, &twin));
    play(game, "hands", "jab", WHOLE);
    play(game, "twin", "hook", WHOLE);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions", "--json")), 1);
    assert_contains(program.errors, "choose one with --profile");
    ck_assert_str_eq(program.output, "");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions", "--json", "--profile=twin")), 0);
    assert_contains(program.output, "hook");
    ck_assert_int_eq(count_of(program.output, "jab"), 0);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions", "--profile=twim")), 1);
    assert_contains(program.errors, "nothing for profile \"twim\"");

    sp_client *first = game->client;
    game->client = game_make_client(game, "lobby");
    assert_ok(game, sp_define_profile(game->client, &twin));
    game_sync(game);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions")), 1);
    assert_contains(program.errors, "name one: arena, lobby");
    sp_disconnect(first);
    game_finish(game);
}

TEST(watch_tells_forecasts_and_their_withdrawal) {
    test_game *game = start_arena();
    play(game, "hands", "jab", WHOLE);
    program_start(&program, ARGUMENTS("watch", "7"));
    program_await(&program, "Watching");
    play(game, "hands", "jab", WIND_UP);
    assert_ok(game, sp_close(game->client, HERO));
    game_sync(game);
    ck_assert_int_eq(program_finish(&program), 0);
    char peak[64];
    (void)snprintf(peak, sizeof peak, "right       forecast    strike 1 peaks at %.3f (",
                   game_response(game, "right", SP_STAGE_PEAK)->time);
    assert_contains(program.output, peak);
    ck_assert_int_eq(count_of(program.output, "withdrawn   strike 1 will not peak"), 2);
    game_finish(game);
}
