#include <jansson.h>
#include <signal.h>
#include <stdlib.h>

#include "tests/client/cli/program.h"
#include "tests/client/cli/screen.h"
#include "tests/client/sdk/game.h"

static test_program program;

/* HERO, and two characters of one name, on the server that SIXPHASE_SERVER names. */
static test_game *start_arena(void) {
    test_game *game = game_start(0, 0);
    static const char *const names[] = {"Knight", "Orc\033[2J", "Orc\033[2J"};
    for (size_t i = 0; i < SPI_COUNT(names); i++) {
        assert_ok(game, sp_open(game->client, HERO + i,
                                SP_WITH(sp_session, .profile = "hands", .name = names[i])));
    }
    game_sync(game);
    setenv("SIXPHASE_SERVER", game->server.address, 1);
    return game;
}

TEST(a_long_list_is_cut_for_people_with_warnings_first_and_whole_for_scripts) {
    test_game *game = start_arena();
    sp_profile quiet = hands_profile();
    quiet.name = "quiet";
    quiet.flags = SP_PROFILE_DISABLE_SIGNALS;
    assert_ok(game, sp_define_profile(game->client, &quiet));
    for (uint64_t id = 100; id < 600; id++) {
        assert_ok(game, sp_open(game->client, id, SP_WITH(sp_session, .profile = "quiet")));
    }
    assert_ok(game, sp_start_action(game->client, 599, NULL));
    game_sync(game);

    ck_assert_int_eq(program_run(&program, ARGUMENTS("sessions")), 0);
    assert_contains(program.output, "1 world, 503 sessions");
    assert_contains(program.output, "\n599 ");
    assert_contains(program.output, "not analyzed (1)");
    assert_contains(program.output, "463 more sessions; --all");
    ck_assert_ptr_null(strchr(program.output, '\033'));
    ck_assert_int_eq(program_run(&program, ARGUMENTS("sessions", "--all", "--world=arena")), 0);
    ck_assert_int_eq(count_of(program.output, "quiet"), 500);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("sessions", "--json")), 0);
    json_t *all = json_loads(program.output, 0, NULL);
    ck_assert_uint_eq(json_array_size(json_object_get(all, "worlds")), 1);
    ck_assert_uint_eq(json_array_size(json_object_get(all, "sessions")), 503);
    json_decref(all);
    game_finish(game);
}

TEST(show_finds_a_character_by_id_or_name_with_or_without_its_world) {
    test_game *game = start_arena();
    assert_ok(game, sp_start_action(game->client, HERO, SP_WITH(sp_action, .context = "jab")));
    game_play_until(game, 20);
    assert_ok(game, sp_report_teleport(game->client, HERO));
    game_sync(game);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("show", "Knight")), 0);
    assert_contains(program.output, "character 7 \"Knight\" in world arena");
    assert_contains(program.output, "snapshots 20,");
    assert_contains(program.output, "Windows       \"jab\", explicit");
    assert_contains(program.output, "Queued        teleport");
    assert_contains(program.output, "right   accelerate");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("show", "arena", "7", "--json")), 0);
    assert_contains(program.output, "\"Knight\"");
    game_finish(game);
}

static const struct {
    const char *arguments[4];
    int status;
    const char *words;
} MISTAKES[] = {
    {{"show"}, 2, "CHARACTER is required"},
    {{"sessions", "--server=nonsense"}, 2, "--server: "},
    {{"sessions", "--world=arema"}, 1, "did you mean \"arena\"?"},
    {{"watch", "arema", "7"}, 1, "did you mean \"arena\"?"},
    {{"show", "Knigth"}, 1, "did you mean \"Knight\"?"},
    {{"show", "arena", "99"}, 1, "world arena has no character \"99\""},
    {{"show", "Orc\033[2J"}, 1, "arena 8, arena 9"},
};

TEST_EACH(a_mistake_is_named_and_told_from_misuse, SPI_COUNT(MISTAKES)) {
    test_game *game = start_arena();
    ck_assert_int_eq(program_run(&program, MISTAKES[_i].arguments), MISTAKES[_i].status);
    assert_contains(program.errors, MISTAKES[_i].words);
    ck_assert_str_eq(program.output, "");
    game_finish(game);
}

TEST(watch_tells_an_action_and_ends_with_the_session) {
    test_game *game = start_arena();
    program_start(&program, ARGUMENTS("watch", "7"));
    program_await(&program, "Watching");
    assert_ok(game, sp_start_action(game->client, HERO, SP_WITH(sp_action, .context = "jab")));
    game_play_until(game, 70);
    game_sync(game);
    assert_ok(game, sp_close(game->client, HERO));
    game_sync(game);
    ck_assert_int_eq(program_finish(&program), 0);
    assert_contains(program.output, "boundary   start action \"jab\"");
    ck_assert_int_eq(count_of(program.output, "peak        cycle 1, stroke 1"), 2);
    ck_assert_int_eq(count_of(program.output, "cycle 1, settled"), 2);
    assert_contains(program.output, "The session has ended.");
    game_finish(game);
}

TEST(watch_warns_of_a_character_that_gets_no_ticks_and_stops_on_ctrl_c) {
    test_game *game = start_arena();
    program_start(&program, ARGUMENTS("watch", "7"));
    program_await(&program, "warning    no snapshots");
    kill(program.pid, SIGINT);
    ck_assert_int_eq(program_finish(&program), 0);
    game_finish(game);
}

TEST(a_lost_server_is_a_failure_that_names_it) {
    test_game *game = start_arena();
    program_start(&program, ARGUMENTS("watch", "7"));
    program_await(&program, "Watching");
    server_kill(&game->server);
    ck_assert_int_eq(program_finish(&program), 1);
    assert_contains(program.errors, game->server.address);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("sessions", "--json")), 1);
    ck_assert_str_eq(program.output, "");
    game_finish(game);
}
