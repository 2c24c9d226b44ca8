#include <jansson.h>
#include <signal.h>
#include <stdlib.h>

#include "tests/client/cli/program.h"
#include "tests/client/cli/screen.h"
#include "tests/client/sdk/game.h"
#include "tests/client/sdk/walker.h"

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
    {{"actions", "arema"}, 1, "did you mean \"arena\"?"},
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
    assert_contains(program.output, "boundary    start action \"jab\"");
    ck_assert_int_eq(count_of(program.output, "peak        cycle 1, stroke 1"), 2);
    ck_assert_int_eq(count_of(program.output, "cycle 1, settled"), 2);
    assert_contains(program.output, "The session has ended.");
    game_finish(game);
}

TEST(watch_warns_of_a_character_that_gets_no_ticks_and_stops_on_ctrl_c) {
    test_game *game = start_arena();
    program_start(&program, ARGUMENTS("watch", "7"));
    program_await(&program, "warning     no snapshots");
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

TEST(watch_tells_footfalls_and_both_commands_tell_what_was_measured) {
    test_game *game = start_arena();
    sp_profile profile = walker_profile();
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, 1, SP_WITH(sp_session, .profile = "walker")));
    test_walker walker = {.speed = 180, .rate = 1};
    walker_ask_rate(&walker, game->client, 1);
    game_sync(game);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("show", "1")), 0);
    assert_contains(program.output,
                    "Feet          left up, right up\n              nothing measured");

    program_start(&program, ARGUMENTS("watch", "1"));
    program_await(&program, "Watching");
    while (walker.frame < 240) {
        walker_step(&walker, game->client, 1);
    }
    for (int again = 0; again < 3; again++) {
        walker_ask_rate(&walker, game->client, 1);
        game_sync(game);
    }
    assert_ok(game, sp_report_teleport(game->client, 1));
    game_sync(game);
    program_await(&program, "teleport");
    kill(program.pid, SIGINT);
    ck_assert_int_eq(program_finish(&program), 0);
    assert_contains(program.output, "left        lands       at (");
    assert_contains(program.output, "right       lifts       at (");
    ck_assert_int_eq(count_of(program.output, "  at ("), (int)game->log.counts[SP_EVENT_FOOTFALL]);
    ck_assert_int_eq(count_of(program.output, "feet        ground speed 1"), 1);

    const sp_play_rate *rate = &game->log.events[game->log.count - 1].play_rate;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "  ground speed %.4g, confidence %.2f, slide +%.2f",
             (double)rate->ground_speed, (double)rate->confidence, (double)rate->slide);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("show", "1")), 0);
    assert_contains(program.output, wanted);
    assert_contains(program.output, "Feet          left down, right down\n");
    game_finish(game);
}

TEST(show_tells_a_planted_foot_s_offset_and_watch_only_its_footfalls) {
    test_game *game = start_arena();
    sp_profile profile = walker_profile();
    profile.flags |= SP_PROFILE_PLANT_FEET;
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, 1, SP_WITH(sp_session, .profile = "walker")));
    game_sync(game);
    program_start(&program, ARGUMENTS("watch", "1"));
    program_await(&program, "Watching");
    for (test_walker walker = {.speed = 140, .rate = 1}; walker.frame < 200;) {
        walker_step(&walker, game->client, 1);
    }
    assert_ok(game, sp_report_state_transition(game->client, 1));
    game_sync(game);
    program_await(&program, "transition");
    kill(program.pid, SIGINT);
    ck_assert_int_eq(program_finish(&program), 0);
    assert_contains(program.output, "), a step, ");
    ck_assert_uint_eq(game->log.counts[SP_EVENT_FOOT_OFFSET], 400);
    ck_assert_int_lt(count_of(program.output, "\n"), 30);

    /* The body outruns the stance, so the foot is held behind its place in the pose. */
    ck_assert_int_eq(program_run(&program, ARGUMENTS("show", "1")), 0);
    assert_contains(program.output, "Feet          left planted at offset (-");
    game_finish(game);
}

TEST(a_character_that_several_worlds_have_needs_its_world) {
    test_game *game = start_arena();
    sp_client *arena = game->client;
    game->client = game_make_client(game, "lobby");
    sp_profile profile = hands_profile();
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game,
              sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands", .name = "Bard")));
    game_sync(game);

    ck_assert_int_eq(program_run(&program, ARGUMENTS("sessions")), 0);
    assert_contains(program.output, "2 worlds, 4 sessions");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("sessions", "--world=lobby")), 0);
    ck_assert(count_of(program.output, "Bard") == 1 && count_of(program.output, "Knight") == 0);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("show", "7")), 1);
    assert_contains(program.errors, "arena 7, lobby 7");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("show", "lobby", "7")), 0);
    assert_contains(program.output, "character 7 \"Bard\" in world lobby");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("show", "Bard")), 0);
    assert_contains(program.output, "in world lobby");
    sp_disconnect(arena);
    game_finish(game);
}

TEST(watch_json_prints_one_update_a_line_and_nothing_else) {
    test_game *game = start_arena();
    program_start(&program, ARGUMENTS("watch", "7", "--json"));
    program_await(&program, "\n");
    game_play_until(game, 70);
    game_sync(game);
    assert_ok(game, sp_close(game->client, HERO));
    game_sync(game);
    ck_assert_int_eq(program_finish(&program), 0);
    size_t responses = 0;
    char *rest = NULL;
    for (char *line = strtok_r(program.output, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        json_t *update = json_loads(line, 0, NULL);
        ck_assert_msg(json_is_object(update), "not JSON: %.200s", line);
        responses +=
            json_array_size(json_object_get(json_object_get(update, "reply"), "responses"));
        json_decref(update);
    }
    ck_assert(responses > 0 && responses == game->log.counts[SP_EVENT_RESPONSE]);
    game_finish(game);
}

/* The three wait out their patience side by side. */
TEST(a_server_that_does_not_answer_is_given_up_on) {
    static test_program lister;
    static test_program shower;
    test_game *game = start_arena();
    program_start(&program, ARGUMENTS("watch", "7"));
    program_await(&program, "Watching");
    kill(game->server.pid, SIGSTOP);
    program_start(&lister, ARGUMENTS("sessions"));
    program_start(&shower, ARGUMENTS("show", "arena", "7"));
    test_program *all[] = {&program, &lister, &shower};
    for (size_t i = 0; i < SPI_COUNT(all); i++) {
        ck_assert_int_eq(program_finish(all[i]), 1);
        assert_contains(all[i]->errors, game->server.address);
        assert_contains(all[i]->errors, "did not answer within 5 s");
    }
    kill(game->server.pid, SIGCONT);
    game_finish(game);
}
