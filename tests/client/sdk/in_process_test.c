/* A world in the game's own process: alone, mirrored to a server, or standing in for one. */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/sdk/event_queue.h"
#include "tests/client/sdk/game.h"
#include "tests/client/sdk/walker.h"
#include "tests/support/random.h"

/* ---- The same answers ------------------------------------------------------------------------ */

static sp_status any_boundary(sp_client *client, uint64_t id, test_random *random) {
    static const char *const contexts[] = {"", "jab", "flurry", "hook"};
    static const char *const right = "right";
    sp_action action = {sizeof action, random_below(random, 2), contexts[random_below(random, 4)],
                        &right};
    action.region_count = random_below(random, 2);
    action.play_rate = (float)random_below(random, 3);
    action.loop_length = random_below(random, 4) ? 0 : 0.7f;
    uint64_t montage = random_below(random, random_below(random, 2) ? 2 : 20);
    switch (random_below(random, 10)) {
    case 0:
        return sp_start_action(client, id, &action);
    case 1:
        return sp_cancel_action(client, id);
    case 2:
        return sp_set_montage_rate(client, id, montage % 3, action.play_rate);
    case 3:
        return sp_end_montage(client, id, montage);
    case 4:
        return sp_blend_out_montage(client, id, montage);
    case 5:
        return sp_report_teleport(client, id);
    default:
        return sp_start_montage(client, id, montage, &action);
    }
}

/* "flurry" has hits too, and "jab" learns them. */
static sp_profile hitting_profile(void) {
    static const sp_hit hits[] = {{sizeof(sp_hit), 2, "right", 0, 0.3f},
                                  {sizeof(sp_hit), 3, "left", 0.2f, 0.9f}};
    static sp_pinned_action actions[2];
    sp_profile profile = pinning_profile();
    memcpy(actions, profile.actions, sizeof actions);
    actions[1].hits = hits;
    actions[1].hit_count = SPI_COUNT(hits);
    profile.actions = actions;
    return profile;
}

static sp_status any_call(sp_client *client, uint64_t id, int frame, test_random *random) {
    sp_profile profile = random_below(random, 2) ? hands_profile() : hitting_profile();
    uint32_t choice = random_below(random, 400);
    switch (choice) {
    case 0:
        return sp_define_profile(client, &profile);
    case 1:
    case 2:
        return sp_open(client, id, SP_WITH(sp_session, .flags = id == 2, .profile = "hands"));
    case 3:
        return sp_close(client, id);
    case 4:
        return sp_reset(client, id);
    case 5:
        return sp_advance(client, id, NAN);
    case 6:
    case 7: /* more than a world lets wait */
        for (int i = 0; i < 40; i++) {
            any_boundary(client, id, random);
        }
        return SP_OK;
    case 8: /* more than it lets play */
        for (uint64_t montage = 0; montage < 17; montage++) {
            sp_start_montage(client, id, montage, NULL);
        }
        return SP_OK;
    default:
        return choice < 20 ? any_boundary(client, id, random)
                           : sp_advance(client, id, frame / 60.0);
    }
}

/* The statuses of its calls go into the log too. */
static void play_at_random(test_game *game, uint64_t seed) {
    test_random random = {seed};
    test_walker walker = {.speed = WALKER_GROUND_SPEED, .rate = 1};
    sp_profile profiles[] = {hitting_profile(), walker_profile()};
    for (uint64_t id = 0; id < 4; id++) {
        assert_ok(game, sp_define_profile(game->client, &profiles[id / 3]));
        assert_ok(game,
                  sp_open(game->client, id,
                          SP_WITH(sp_session, .flags = id == 2, .profile = profiles[id / 3].name)));
    }
    for (int frame = 0; frame < 900; frame++) {
        for (uint64_t id = 0; id < 3; id++) {
            float reach = reach_at(frame % 120 < 60 ? frame % 120 : 120 - frame % 120);
            const float positions[] = {reach, 20, 140, -reach, -20, 140};
            sp_status status = any_call(game->client, id, frame, &random);
            event_log_add(&game->log,
                          &(sp_event){0, id, .problem = {sp_last_error(game->client), status}});
            sp_submit_snapshot(game->client, id,
                               SP_WITH(sp_snapshot, .time = frame ? frame / 60.0 : -0.0,
                                       .bone_count = 2, .positions = positions));
        }
        for (uint64_t montage = 0; frame == 450 && montage < 17; montage++) {
            assert_ok(game, sp_start_montage(game->client, 3, montage, NULL)); /* one too many */
        }
        walker_step(&walker, game->client, 3);
        assert_ok(game,
                  sp_request_play_rate(game->client, 3, SP_WITH(sp_locomotion, .speed = 150)));
        game_sync(game);
    }
}

/* Hits overtake a server's answers, so they are compared apart: those of one character and region,
 * or with no region all else. */
static test_event_text next_text(const test_game *game, size_t *cursor, uint64_t character,
                                 const char *region) {
    while (*cursor < game->log.count) {
        const sp_event *event = &game->log.events[(*cursor)++];
        bool is_hit = event->kind == SP_EVENT_HIT_WINDOW;
        if (region ? is_hit && event->character == character &&
                         strcmp(event->hit_window.region, region) == 0
                   : !is_hit) {
            return event_text(event);
        }
    }
    return (test_event_text){""};
}

static void assert_same_part(const test_game *game, const test_game *other, uint64_t character,
                             const char *region) {
    for (size_t cursors[2] = {0}; cursors[0] < game->log.count || cursors[1] < other->log.count;) {
        test_event_text texts[] = {next_text(game, &cursors[0], character, region),
                                   next_text(other, &cursors[1], character, region)};
        if (strcmp(texts[0].text, texts[1].text) != 0) {
            ck_abort_msg("event %zu is [%s], and not [%s]", cursors[0], texts[0].text,
                         texts[1].text);
        }
    }
}

static void assert_same_events(const test_game *game, const test_game *other) {
    assert_same_part(game, other, 0, NULL);
    for (uint64_t character = 0; character < 3; character++) {
        assert_same_part(game, other, character, "left");
        assert_same_part(game, other, character, "right");
    }
}

TEST_EACH(any_calls_get_a_servers_very_answers_in_process, 8) {
    test_game *remote = game_connect(NULL);
    test_game *local = game_in_process(NULL);
    play_at_random(remote, (uint64_t)_i);
    play_at_random(local, (uint64_t)_i);
    assert_same_events(local, remote);
    for (sp_event_kind kind = SP_EVENT_RESPONSE; kind <= SP_EVENT_FORECAST; kind++) {
        ck_assert_msg(local->log.counts[kind] > 0 || kind == SP_EVENT_DISCONNECTED,
                      "no event of kind %d", kind);
    }
    game_finish(local);
    game_finish(remote);
}

/* ---- Alone ----------------------------------------------------------------------------------- */

static test_game *start_in_process(const char *address) {
    test_game *game = game_in_process(address);
    sp_profile profile = hands_profile();
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    return game;
}

TEST(a_poll_ends_the_tick_and_needs_no_flush) {
    test_game *game = start_in_process(NULL);
    while (game->log.count == 0) {
        game_play_until(game, game->frame + 1);
        game_poll(game);
    }
    ck_assert(game->log.events[0].response.detected_at == (game->frame - 1) / 60.0);
    sp_state state = game_state(game);
    ck_assert(state.connection == SP_CONNECTION_CONNECTED && state.ticks_in_flight == 0);
    ck_assert_uint_eq(state.ticks_answered, (uint64_t)game->frame);
    game_finish(game);
}

TEST(an_events_strings_outlast_its_profile_and_any_calls_before_the_next_poll) {
    test_game *game = start_in_process(NULL);
    assert_ok(game, sp_start_action(game->client, HERO, SP_WITH(sp_action, .context = "first")));
    game_play_until(game, 20);
    sp_event event;
    ck_assert_uint_eq(sp_poll(game->client, &event, 1, sizeof event), 1);
    for (int i = 0; i < 2000; i++) {
        char context[16];
        snprintf(context, sizeof context, "%d", i);
        assert_ok(game,
                  sp_start_action(game->client, HERO, SP_WITH(sp_action, .context = context)));
        assert_ok(game,
                  sp_request_play_rate(game->client, HERO, SP_WITH(sp_locomotion, .gait = 1)));
        game_play_until(game, game->frame + 1);
    }
    assert_ok(game, sp_close(game->client, HERO));
    assert_ok(game, sp_define_profile(game->client, SP_WITH(sp_profile, .name = "hands")));
    ck_assert_str_eq(event.response.region, "right");
    ck_assert_str_eq(event.response.context, "first");
    game_finish(game);
}

TEST(a_game_that_does_not_poll_is_refused_and_loses_no_event) {
    test_game *game = start_in_process(NULL);
    const sp_locomotion *walk = SP_WITH(sp_locomotion, .speed = 100);
    size_t asked = 0;
    while (sp_request_play_rate(game->client, HERO, walk) == SP_OK) {
        asked++;
    }
    assert_refused(game, game_submit(game, HERO, 0), SP_OVER_LIMIT, "call sp_poll");
    game_poll(game);
    ck_assert(asked == SPI_MAX_UNPOLLED && game->log.count == asked);
    assert_ok(game, game_submit(game, HERO, 0));
    game_finish(game);
}

TEST(a_world_in_process_has_a_servers_limit_on_profiles) {
    test_game *game = start_in_process(NULL);
    char name[16];
    for (int i = 0; i < 1024; i++) {
        snprintf(name, sizeof name, "%d", i);
        assert_ok(game, sp_define_profile(game->client, SP_WITH(sp_profile, .name = name)));
    }
    /* The hero's earlier session stays, and needs the bones that this profile does not. */
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = name)));
    assert_ok(game, sp_submit_snapshot(game->client, HERO, SP_WITH(sp_snapshot, .time = 1)));
    game_poll(game);
    const sp_status wanted[] = {SP_BAD_PROFILE, SP_NO_PROFILE, SP_LENGTH_MISMATCH};
    ck_assert_uint_eq(game->log.count, SPI_COUNT(wanted));
    for (size_t i = 0; i < SPI_COUNT(wanted); i++) {
        ck_assert_int_eq(game->log.events[i].problem.status, wanted[i]);
    }
    game_finish(game);
}

/* ---- Mirrored -------------------------------------------------------------------------------- */

static void count_bytes(void *user, const uint8_t *bytes, size_t size) {
    (void)bytes;
    *(size_t *)user += size;
}

TEST(a_mirror_analyzes_the_same_ticks_and_tells_the_game_nothing) {
    test_game *remote = game_start(0, 0);
    test_game *mirrored = start_in_process(remote->server.address);
    test_game *games[] = {remote, mirrored};
    size_t reply_bytes[] = {0, 0};
    for (size_t i = 0; i < 2; i++) {
        spi_client_set_reply_hook(games[i]->client, count_bytes, &reply_bytes[i]);
        game_play_until(games[i], 90);
        game_sync(games[i]);
    }
    assert_same_events(mirrored, remote);
    ck_assert(reply_bytes[0] > 500 && reply_bytes[1] == reply_bytes[0]);
    game_finish(mirrored);
    game_finish(remote);
}

TEST(a_mirror_that_falls_far_behind_is_left_and_no_call_is_refused) {
    test_server server;
    server_start_on_unix_socket(&server, NULL);
    test_game *game = game_in_process(server.address);
    sp_profile profile = hands_profile();
    profile.flags = SP_PROFILE_DISABLE_SIGNALS;
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    game_sync(game);
    ck_assert_int_eq(kill(server.pid, SIGSTOP), 0);
    char context[SPI_MAX_NAME_SIZE + 1] = {0};
    sp_action action = {sizeof action, .context = memset(context, 'x', SPI_MAX_NAME_SIZE)};
    size_t refused = 0;
    for (int i = 0; i < 140000; i++) {
        refused += sp_start_action(game->client, HERO, &action) != SP_OK;
    }
    game_poll(game);
    sp_state state = game_state(game);
    ck_assert(refused == 0 && game->log.count == 0 && state.connection == SP_CONNECTION_CUT_OFF);
    assert_contains(state.cause, "32 MiB");
    ck_assert_str_eq(sp_last_error(game->client), "");
    server_kill(&server);
    game_finish(game);
}

TEST(a_mirror_whose_name_is_taken_does_not_disturb_the_game) {
    test_game *other = game_connect(NULL);
    sp_disconnect(other->client);
    other->client = game_make_client(other, "mirrored");
    assert_ok(other, sp_define_profile(other->client, SP_WITH(sp_profile, .name = "any")));
    game_sync(other);
    test_game *game = start_in_process(other->server.address);
    while (game_state(game).connection == SP_CONNECTION_CONNECTING) {
        spi_client_wait(game->client, 1000);
        game_poll(game);
    }
    assert_contains(game_state(game).cause, "ALREADY_EXISTS");
    game_play_until(game, 90);
    game_sync(game);
    ck_assert_int_eq(game_cycle_end(game, "left")->reason, SP_END_SETTLED);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_DISCONNECTED] + game->log.counts[SP_EVENT_CUT_OFF],
                      0);
    game_finish(game);
    game_finish(other);
}

/* ---- Standing in ----------------------------------------------------------------------------- */

TEST(a_motion_goes_on_through_both_changes_of_hands_and_each_of_its_cycles_ends_once) {
    test_game *game = game_start(0, 0);
    assert_ok(game, sp_start_montage(game->client, HERO, 3, SP_WITH(sp_action, .context = "jab")));
    game_play_until(game, 17);
    game_sync(game);
    ck_assert_int_eq(kill(game->server.pid, SIGSTOP), 0);
    while (!game->log.counts[SP_EVENT_CUT_OFF]) {
        game->now += 0.25;
        game_poll(game);
    }
    event_log_clear(&game->log);
    game_play_until(game, 30);
    game_sync(game);
    const sp_response *peak = game_response(game, "left", SP_STAGE_PEAK);
    ck_assert(peak->cycle == 2 && peak->montage == 3);
    assert_near(peak->time, 0.4, 0.002);

    ck_assert_int_eq(kill(game->server.pid, SIGCONT), 0);
    game_poll_until(game, SP_EVENT_RECONNECTED, 1);
    const sp_cycle_end *end = game_cycle_end(game, "left");
    ck_assert(end->reason == SP_END_DISCONNECTED && end->cycle == 2 && end->main_stroke == 1);
    event_log_clear(&game->log);
    game_play_until(game, 90);
    game_sync(game);
    end = game_cycle_end(game, "left");
    ck_assert(end->reason == SP_END_SETTLED && end->cycle == 3);
    ck_assert_str_eq(end->context, "jab");
    ck_assert(game->log.counts[SP_EVENT_CYCLE_END] == 6 && game_state(game).poses_dropped == 0);
    game_finish(game);
}

TEST(a_stand_in_knows_a_characters_scale_before_its_next_snapshot) {
    test_game *game = game_start(0, 0);
    const float positions[6] = {0};
    assert_ok(game, sp_submit_snapshot(game->client, HERO,
                                       SP_WITH(sp_snapshot, .bone_count = 2, .positions = positions,
                                               .component = &(sp_component){.scale = {2, 2, 2}})));
    game_sync(game);
    server_kill(&game->server);
    game_poll_until(game, SP_EVENT_CUT_OFF, 1);
    assert_ok(game, sp_request_play_rate(game->client, HERO, SP_WITH(sp_locomotion, .speed = 150)));
    game_poll(game);
    assert_near(game->log.events[1].play_rate.rate, 0.5, 1e-6);
    game_finish(game);
}

TEST(a_tool_that_measures_servers_gets_no_answer_from_anything_else) {
    test_game *game = game_start(0, 0);
    sp_disconnect(game->client);
    game->client = spi_client_connect(SP_WITH(sp_options, .address = game->server.address),
                                      &(spi_client_hooks){.server_only = true});
    sp_profile profile = hands_profile();
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    game_sync(game);
    server_kill(&game->server);
    for (int round = 0; round < 2; round++) {
        assert_ok(game,
                  sp_request_play_rate(game->client, HERO, SP_WITH(sp_locomotion, .speed = 1)));
        game_play_until(game, game->frame + 45);
        game_poll_until(game, SP_EVENT_CUT_OFF, 1);
        game_sync(game);
    }
    ck_assert_uint_eq(game->log.count, 1);
    game_finish(game);
}
