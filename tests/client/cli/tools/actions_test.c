/* What is learned and foretold, as `actions` and `watch` print it. */
#include <jansson.h>
#include <signal.h>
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

/* The demo's world has learned its punches by the time that it prints a reply. */
TEST(learned_hits_paste_into_a_profile_that_then_pins_them) {
    static test_program demo;
    static test_server server;
    server_start(&server, NULL);
    setenv("SIXPHASE_SERVER", server.address, 1);
    program_start(&demo, ARGUMENTS("play", "--demo", "--json"));
    program_await(&demo, "opened");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions")), 0);
    assert_contains(program.output, "left_arm     1  0.");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions", "--json")), 0);
    kill(demo.pid, SIGINT);
    ck_assert_int_eq(program_finish(&demo), 0);
    server_stop(&server);

    char path[] = "/tmp/sixphase-actions-XXXXXX";
    int file = mkstemp(path);
    dprintf(file,
            "{\"regions\": [{\"name\": \"left_arm\"}, {\"name\": \"right_arm\"}], \"actions\": %s}",
            program.output);
    close(file);
    int status = program_run(&program, ARGUMENTS("profile", "check", path, "--print"));
    unlink(path);
    ck_assert_msg(status == 0, "%s", program.errors);
    ck_assert_int_eq(count_of(program.output, "\"close\""), 2);
}

TEST(an_action_that_is_no_attack_is_listed_and_pasted_as_such) {
    test_game *game = start_arena();
    game_play_until(game, WHOLE);
    assert_ok(game,
              sp_start_montage(game->client, HERO, 1, SP_WITH(sp_action, .context = "stand")));
    game_play_until(game, 2 * WHOLE);
    assert_ok(game, sp_end_montage(game->client, HERO, 1));
    game_play_until(game, 2 * WHOLE + 1);
    game_sync(game);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions")), 0);
    assert_contains(program.output, "no attack\n");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("actions", "--json")), 0);
    assert_contains(program.output, "\"no_attack\":true");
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

/* The hands' profile, whose "flurry" has a hit of the left hand from 0.1 to 0.5 s. */
static void start_flurry(test_game *game) {
    sp_profile profile = hands_profile();
    const sp_hit *hit =
        SP_WITH(sp_hit, .region = "left", .open = 0.1f, .close = 0.5f, .strength = 3);
    profile.actions = SP_WITH(sp_pinned_action, .context = "flurry", .hits = hit, .hit_count = 1);
    profile.action_count = 1;
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = profile.name)));
    assert_ok(game, sp_start_montage(game->client, HERO, 3,
                                     SP_WITH(sp_action, .context = "flurry", .loop_length = 1)));
}

TEST(show_tells_a_loop_and_the_hits_that_are_open) {
    test_game *game = start_arena();
    start_flurry(game);
    game_play_until(game, 20);
    game_sync(game);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("show", "7")), 0);
    assert_contains(
        program.output,
        "Hits          \"flurry\" (montage 3), hit 1 by left, from 0.100 to 0.500 s in\n");
    assert_contains(program.output, "at rate 1, loops every");
    game_play_until(game, 40);
    game_sync(game);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("show", "7")), 0);
    assert_contains(program.output, "Hits          none open\n");
    game_finish(game);
}

TEST(watch_tells_each_lap_s_hit_and_one_that_is_cut_short) {
    test_game *game = start_arena();
    program_start(&program, ARGUMENTS("watch", "7"));
    program_await(&program, "Watching");
    start_flurry(game);
    game_play_until(game, 79);
    assert_ok(game, sp_close(game->client, HERO));
    game_sync(game);
    ck_assert_int_eq(program_finish(&program), 0);
    assert_contains(program.output, "\"flurry\" (montage 3), loops every 1 s\n");
    assert_contains(program.output, "0.100  left        HIT OPENS   hit 1, 3.00 heights/s, at (");
    assert_contains(program.output, "0.500  left        HIT CLOSES  hit 1, at (");
    assert_contains(program.output, "1.300  left        HIT CLOSES  hit 1, lap 1, cut short");
    game_finish(game);
}
