/* What the SDK refuses at the call. None of it reaches the server. */
#include <math.h>

#include "tests/client/sdk/game.h"

static test_game *start_quiet(uint32_t profile_flags, uint32_t session_flags) {
    test_game *game = game_start(profile_flags, session_flags);
    game_sync(game);
    return game;
}

/* All that was sent is a note for tools, which the server answers with nothing. */
static void finish_with_nothing_sent(test_game *game) {
    game_sync(game);
    ck_assert_uint_eq(spi_client_tick_counts(game->client).sent, 2);
    ck_assert_uint_eq(game->log.count, 0);
    game_finish(game);
}

TEST(a_mistake_that_repeats_every_frame_is_seldom_shared_with_the_server) {
    test_game *game = game_start(0, 0);
    game_sync(game);
    for (int frame = 0; frame < 60; frame++) {
        assert_refused(game, sp_bones_final(game->client, HERO), SP_BAD_COMMAND, "no pose source");
        game_sync(game);
    }
    ck_assert_uint_eq(spi_client_tick_counts(game->client).sent, 3);
    game_finish(game);
}

/* Every call about a character must give `status`. */
static void assert_every_call_gives(sp_client *client, uint64_t character, sp_status status) {
    const char *const *names = NULL;
    size_t count = 1;
    const sp_status statuses[] = {
        sp_close(client, character),
        sp_required_bones(client, character, &names, &count),
        sp_reset(client, character),
        sp_advance(client, character, 0),
        sp_submit_snapshot(client, character, NULL),
        sp_bind_pose_source(client, character, NULL),
        sp_unbind_pose_source(client, character),
        sp_bones_final(client, character),
        sp_start_action(client, character, NULL),
        sp_cancel_action(client, character),
        sp_end_action(client, character),
        sp_start_montage(client, character, 1, NULL),
        sp_blend_out_montage(client, character, 1),
        sp_interrupt_montage(client, character, 1),
        sp_end_montage(client, character, 1),
        sp_report_state_transition(client, character),
        sp_report_teleport(client, character),
        sp_request_play_rate(client, character, NULL),
    };
    for (size_t i = 0; i < SPI_COUNT(statuses); i++) {
        ck_assert_msg(statuses[i] == status, "call %zu gave %d", i, statuses[i]);
    }
    ck_assert_uint_eq(count, 0);
}

TEST(a_character_that_is_not_open_is_refused_by_every_call) {
    test_game *game = start_quiet(0, 0);
    assert_every_call_gives(game->client, 8, SP_NO_SESSION);
    ck_assert_str_eq(sp_last_error(game->client),
                     "character 8: it is not open; call sp_open first");
    finish_with_nothing_sent(game);
}

TEST(every_call_says_so_once_the_client_has_ended) {
    test_game *game = game_connect(NULL);
    sp_disconnect(game->client);
    game->never_reconnect = true;
    game->client = game_make_client(game, "arena");
    server_kill(&game->server);
    game_poll_until_disconnected(game);
    assert_every_call_gives(game->client, HERO, SP_DISCONNECTED);
    ck_assert_int_eq(sp_define_profile(game->client, NULL), SP_DISCONNECTED);
    ck_assert_int_eq(sp_open(game->client, HERO, NULL), SP_DISCONNECTED);
    assert_refused(game, sp_flush(game->client), SP_DISCONNECTED, game_state(game).cause);
    game_finish(game);
}

TEST(a_null_client_is_refused_by_every_call) {
    assert_every_call_gives(NULL, HERO, SP_BAD_COMMAND);
    ck_assert_int_eq(sp_define_profile(NULL, NULL), SP_BAD_COMMAND);
    ck_assert_int_eq(sp_open(NULL, HERO, NULL), SP_BAD_COMMAND);
    ck_assert_int_eq(sp_flush(NULL), SP_BAD_COMMAND);
    ck_assert_uint_eq(sp_poll(NULL, &(sp_event){0}, 1, sizeof(sp_event)), 0);
    assert_contains(sp_last_error(NULL), "NULL");
    sp_disconnect(NULL);
}

TEST(null_arguments_are_refused) {
    test_game *game = start_quiet(0, 0);
    sp_client *client = game->client;
    ck_assert_str_eq(sp_last_error(client), "");
    assert_refused(game, sp_define_profile(client, NULL), SP_BAD_PROFILE, "sp_profile is NULL");
    assert_refused(game, sp_open(client, 1, NULL), SP_BAD_COMMAND, "sp_session is NULL");
    assert_refused(game, sp_required_bones(client, HERO, NULL, NULL), SP_BAD_COMMAND, "NULL");
    assert_refused(game, sp_submit_snapshot(client, HERO, NULL), SP_BAD_COMMAND, "sp_snapshot");
    assert_refused(game, sp_bind_pose_source(client, HERO, NULL), SP_BAD_COMMAND, "sp_pose_source");
    assert_refused(game, sp_bind_pose_source(client, HERO, SP_WITH(sp_pose_source, .user = game)),
                   SP_BAD_COMMAND, "find_bone");
    assert_refused(game, sp_request_play_rate(client, HERO, NULL), SP_BAD_COMMAND, "sp_locomotion");
    assert_refused(game, sp_start_action(client, HERO, SP_WITH(sp_action, .region_count = 1)),
                   SP_BAD_COMMAND, "array is NULL");
    ck_assert_uint_eq(sp_poll(client, NULL, 1, sizeof(sp_event)), 0);
    assert_contains(sp_last_error(client), "events are NULL");
    finish_with_nothing_sent(game);
}

static const float POSITIONS[] = {1, 2, 3, 4, 5, 6, NAN, 0, 0};

static const struct {
    sp_snapshot snapshot;
    sp_status status;
    const char *words;
} BAD_SNAPSHOTS[] = {
    {{.bone_count = 1, .positions = POSITIONS}, SP_LENGTH_MISMATCH, "need 6"},
    {{.bone_count = UINT32_MAX, .positions = POSITIONS}, SP_LENGTH_MISMATCH, "need 6"},
    {{.bone_count = 2}, SP_LENGTH_MISMATCH, "positions hold 0"},
    {{.bone_count = 2, .positions = POSITIONS, .bone_names = (const char *[]){"hand_r", NULL}},
     SP_BAD_BONE_NAME,
     "bone_names[1]"},
    {{.bone_count = 3,
      .positions = POSITIONS,
      .bone_names = (const char *[]){"hand_r", "hand_l", "cape"}},
     SP_NOT_FINITE,
     "\"cape\""},
    {{.bone_count = 2, .positions = POSITIONS, .component = &(sp_component){.scale = {NAN}}},
     SP_NOT_FINITE,
     "component"},
    {{.bone_count = 2, .positions = POSITIONS, .bone_names = (const char *[]){"head", "hand_l"}},
     SP_MISSING_BONE,
     "character 7: the snapshot lacks required bone \"hand_r\" (region right)"},
    {{.bone_count = 2, .positions = POSITIONS, .time = 1e11}, SP_OVER_LIMIT, "seconds"},
};

TEST_EACH(a_bad_snapshot_is_refused_and_leaves_no_trace, SPI_COUNT(BAD_SNAPSHOTS)) {
    test_game *game = start_quiet(0, 0);
    sp_snapshot snapshot = BAD_SNAPSHOTS[_i].snapshot;
    snapshot.size = sizeof snapshot;
    assert_refused(game, sp_submit_snapshot(game->client, HERO, &snapshot),
                   BAD_SNAPSHOTS[_i].status, BAD_SNAPSHOTS[_i].words);
    assert_ok(game, game_submit(game, HERO, -60));
    game_sync(game);
    ck_assert_uint_eq(game->log.count, 0);
    game_finish(game);
}

TEST(time_goes_back_only_after_a_reset_or_a_new_open) {
    test_game *game = game_start(0, 0);
    assert_ok(game, game_submit(game, HERO, 9));
    assert_ok(game, game_submit(game, HERO, 9));
    assert_refused(game, game_submit(game, HERO, 8), SP_STALE_TIME, "reset");
    assert_ok(game, sp_reset(game->client, HERO));
    assert_ok(game, game_submit(game, HERO, 8));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    assert_ok(game, game_submit(game, HERO, 7));
    game_sync(game);
    ck_assert_uint_eq(game->log.count, 0);
    game_finish(game);
}

TEST_EACH(a_wild_time_stops_no_character_remote_or_in_process, 4) {
    test_game *game = _i % 2 ? game_in_process(NULL) : game_connect(NULL);
    sp_profile profile = pinning_profile();
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    game_play_until(game, _i < 2 ? 0 : 6);
    assert_ok(game, game_submit(game, HERO, 2000 * 60));
    assert_ok(game, sp_start_montage(game->client, HERO, 1, SP_WITH(sp_action, .context = "jab")));
    double start = game->frame / 60.0;
    game_play_until(game, 70);
    assert_refused(game, game_submit(game, HERO, -600), SP_STALE_TIME, "reset");
    game_sync(game);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_REFUSAL], 0);
    ck_assert_double_eq_tol(game_response(game, "right", SP_STAGE_PEAK)->time, 0.4, 0.01);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_FORECAST], 1);
    for (const sp_event *event = game->log.events; event < game->log.events + game->log.count;
         event++) {
        ck_assert(event->kind != SP_EVENT_FORECAST ||
                  fabs(event->forecast.peak_time - start - 0.4) < 1e-6);
    }
    game_finish(game);
}

static const struct {
    sp_profile profile;
    const char *words;
} BAD_PROFILES[] = {
    {{.flags = 1U << 20}, "flags has bits 0x100000"},
    {{.stages = SP_STAGE_PEAK}, "1 << SP_STAGE_PEAK"},
    {{.up_axis = 9}, "up_axis"},
    {{.flags = SP_PROFILE_ALS_CURVES, .meters_per_unit = NAN}, "meters_per_unit"},
    {{.skeleton_count = 3}, "3 bones in its skeleton, but their array is NULL"},
    {{.skeleton = (const char *[]){"wheel"}, .skeleton_count = 1}, "head"},
    {{.skeleton = (const char *[]){NULL}, .skeleton_count = 1}, "skeleton"},
    {{.region_count = 33}, "33 regions; the limit is 32"},
    {{.regions = &(sp_region){.name = "arm"}, .region_count = 1}, "regions[0]: the size"},
    {{.regions = SP_WITH(sp_region, .name = "arm", .point_count = 17), .region_count = 1},
     "regions[0]: it has 17 points"},
    {{.feet = SP_WITH(sp_foot, .name = "paw", .point_count = 1), .foot_count = 1}, "feet[0]: "},
    {{.run_stride.key_count = 257}, "257 keys in run_stride"},
};

TEST_EACH(a_bad_profile_is_refused_and_the_earlier_one_stays, SPI_COUNT(BAD_PROFILES)) {
    test_game *game = game_start(0, 0);
    sp_profile profile = BAD_PROFILES[_i].profile;
    profile.size = sizeof profile;
    profile.name = "hands";
    assert_refused(game, sp_define_profile(game->client, &profile), SP_BAD_PROFILE,
                   BAD_PROFILES[_i].words);
    assert_contains(sp_last_error(game->client), "profile \"hands\": ");
    assert_ok(game, sp_open(game->client, 8, SP_WITH(sp_session, .profile = "hands")));
    assert_ok(game, game_submit(game, 8, 0));
    game_sync(game);
    ck_assert_uint_eq(game->log.count, 0);
    game_finish(game);
}

TEST(bad_opens_boundaries_and_requests_are_refused) {
    test_game *game = start_quiet(0, 0);
    sp_client *client = game->client;
    char too_long[257] = {0};
    memset(too_long, 'x', 256);
    assert_refused(game, sp_open(client, HERO, SP_WITH(sp_session, .profile = "ogre")),
                   SP_NO_PROFILE, "character 7: no profile is named \"ogre\"; call");
    assert_refused(game, sp_open(client, HERO, SP_WITH(sp_session, .profile = "Hands")),
                   SP_NO_PROFILE, "did you mean \"hands\"?");
    assert_refused(game, sp_open(client, 1, SP_WITH(sp_session, .profile = "hands", .flags = 2)),
                   SP_BAD_COMMAND, "0x2");
    assert_refused(game,
                   sp_open(client, 1, SP_WITH(sp_session, .profile = "hands", .name = "\xff")),
                   SP_BAD_COMMAND, "UTF-8");
    assert_refused(game, sp_start_action(client, HERO, SP_WITH(sp_action, .context = too_long)),
                   SP_OVER_LIMIT, "255");
    assert_refused(game, sp_start_action(client, HERO, SP_WITH(sp_action, .play_rate = NAN)),
                   SP_NOT_FINITE, "play_rate");
    assert_refused(game,
                   sp_start_montage(
                       client, HERO, 1,
                       SP_WITH(sp_action, .regions = (const char *[]){"tail"}, .region_count = 1)),
                   SP_BAD_COMMAND, "right, left");
    assert_refused(game, sp_request_play_rate(client, HERO, SP_WITH(sp_locomotion, .speed = NAN)),
                   SP_NOT_FINITE, "speed");
    assert_refused(game, sp_advance(client, HERO, 0), SP_BAD_COMMAND, "SP_SESSION_PREVIEW");
    assert_refused(game, sp_bones_final(client, HERO), SP_BAD_COMMAND, "sp_bind_pose_source");
    finish_with_nothing_sent(game);
}

TEST_EACH(a_preview_with_signals_off_cannot_advance, 2) {
    test_game *game = game_start(
        _i ? SP_PROFILE_DISABLE_SIGNALS : SP_PROFILE_DISABLE_REGION_SIGNALS, SP_SESSION_PREVIEW);
    assert_refused(game, sp_advance(game->client, HERO, 0), SP_ANALYSIS_DISABLED,
                   _i ? "DISABLE_SIGNALS" : "DISABLE_REGION_SIGNALS");
    game_sync(game);
    ck_assert_uint_eq(game->log.count, 0);
    game_finish(game);
}
