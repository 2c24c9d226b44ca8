/* What each call makes the real server answer. */
#include <math.h>

#include "tests/client/sdk/game.h"

TEST(a_reach_gives_its_stages_in_order_and_then_its_end) {
    test_game *game = game_start(0, 0);
    game_play_until(game, 90);
    game_sync(game);

    const sp_response *peak = game_response(game, "right", SP_STAGE_PEAK);
    ck_assert(game_response(game, "right", SP_STAGE_ONSET) < peak);
    ck_assert(game_response(game, "right", SP_STAGE_SETTLE) > peak);
    assert_near(peak->time, 0.4, 0.01);
    ck_assert_double_gt(peak->detected_at, peak->time);
    assert_near(peak->speed, 30 * M_PI / 0.4, 10);
    assert_near(peak->strength, peak->speed / 180, 1e-4);
    assert_near(peak->direction[0], 1, 1e-4);
    ck_assert(peak->cycle == 1 && peak->stroke == 1);
    ck_assert_str_eq(peak->context, "");

    const sp_cycle_end *end = game_cycle_end(game, "right");
    ck_assert(end->reason == SP_END_SETTLED && end->cycle == 1 && end->main_stroke == 1);
    ck_assert(end->main_peak_time == peak->time && end->main_strength == peak->strength);
    ck_assert_uint_eq(game->log.events[0].character, HERO);
    ck_assert_int_eq(game->log.events[game->log.count - 1].kind, SP_EVENT_CYCLE_END);
    game_finish(game);
}

TEST(an_action_gives_its_context_to_its_own_regions) {
    test_game *game = game_start(0, 0);
    const char *regions[] = {"RIGHT"};
    assert_ok(game, sp_start_montage(game->client, HERO, UINT64_MAX,
                                     SP_WITH(sp_action, .context = "jab ✊", .regions = regions,
                                             .region_count = 1)));
    game_play_until(game, 90);
    game_sync(game);
    ck_assert_str_eq(game_response(game, "right", SP_STAGE_PEAK)->context, "jab ✊");
    ck_assert_uint_eq(game_response(game, "right", SP_STAGE_PEAK)->montage, UINT64_MAX);
    ck_assert_str_eq(game_cycle_end(game, "right")->context, "jab ✊");
    ck_assert_str_eq(game_response(game, "left", SP_STAGE_PEAK)->context, "");
    game_finish(game);
}

static sp_status restart_action(sp_client *client, uint64_t character) {
    return sp_start_action(client, character, NULL);
}

static sp_status reopen(sp_client *client, uint64_t character) {
    return sp_open(client, character, SP_WITH(sp_session, .profile = "hands"));
}

static const struct {
    sp_status (*call)(sp_client *client, uint64_t character);
    sp_end_reason reason;
} ENDINGS[] = {
    {restart_action, SP_END_NEW_ACTION},
    {sp_cancel_action, SP_END_CANCELLED},
    {sp_end_action, SP_END_WINDOW_CLOSED},
    {sp_reset, SP_END_RESET},
    {sp_close, SP_END_CLOSED},
    {reopen, SP_END_RESET},
};

TEST_EACH(a_call_in_mid_stroke_ends_the_cycle_for_its_own_reason, SPI_COUNT(ENDINGS)) {
    test_game *game = game_start(SP_PROFILE_ONLY_DURING_ACTION, 0);
    assert_ok(game, sp_start_action(game->client, HERO, NULL));
    game_play_until(game, 24);
    assert_ok(game, ENDINGS[_i].call(game->client, HERO));
    game_submit(game, HERO, 24);
    game_sync(game);
    ck_assert_int_eq(game_cycle_end(game, "right")->reason, ENDINGS[_i].reason);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_REFUSAL], 0);
    game_finish(game);
}

TEST(a_giant_gets_the_corrected_rate_beside_stock_als) {
    test_game *game = game_start(SP_PROFILE_ALS_CURVES, 0);
    assert_ok(game, sp_request_play_rate(
                        game->client, HERO,
                        SP_WITH(sp_locomotion, .speed = 150, .gait = 1, .scale = 150 / 58.3f)));
    assert_ok(game, sp_request_play_rate(game->client, HERO,
                                         SP_WITH(sp_locomotion, .speed = 9000, .gait = 1)));
    game_sync(game);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_PLAY_RATE], 2);
    const sp_play_rate *rate = &game->log.events[0].play_rate;
    assert_near(rate->rate, 58.3 / 150, 1e-4);
    assert_near(rate->crouch_rate, 58.3 / 150, 1e-4);
    assert_near(rate->stride_blend, 1, 1e-4);
    assert_near(rate->als_rate, 58.3 / 150 / 0.55, 1e-4);
    ck_assert(rate->source == SP_RATE_MODE_SCALE_CORRECTED && !rate->clamped);
    ck_assert_uint_eq(game->log.events[1].play_rate.clamped, 1);
    game_finish(game);
}

static void play_preview_until(test_game *game, int frame) {
    while (game->frame < frame) {
        game_play_until(game, game->frame + 1);
        assert_ok(game, sp_advance(game->client, HERO, game->frame / 60.0));
    }
}

TEST(a_failed_advance_resets_the_signals_and_is_reported_once) {
    test_game *game = game_start(0, SP_SESSION_PREVIEW);
    play_preview_until(game, 24);
    assert_refused(game, sp_advance(game->client, HERO, NAN), SP_NOT_FINITE, "character 7: ");
    game_sync(game);
    ck_assert_int_eq(game_cycle_end(game, "right")->reason, SP_END_RESET);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_REFUSAL], 0);
    game_finish(game);
}

TEST(what_only_the_server_can_tell_comes_as_a_refusal_even_beside_a_failed_advance) {
    test_game *game = game_start(0, SP_SESSION_PREVIEW);
    ck_assert_int_eq(sp_advance(game->client, HERO, NAN), SP_NOT_FINITE);
    for (uint64_t montage = 0; montage < 17; montage++) {
        assert_ok(game, sp_start_montage(game->client, HERO, montage, NULL));
    }
    ck_assert_int_eq(sp_advance(game->client, HERO, NAN), SP_NOT_FINITE);
    game_sync(game);
    ck_assert_uint_eq(game->log.count, 1);
    ck_assert(game->log.events[0].kind == SP_EVENT_REFUSAL &&
              game->log.events[0].character == HERO);
    ck_assert_int_eq(game->log.events[0].problem.status, SP_OVER_LIMIT);
    assert_contains(game->log.events[0].problem.message, "16 montages");
    game_finish(game);
}

TEST(a_humanoids_required_bones_are_known_at_once_and_suit_the_server) {
    static const char *const skeleton[] = {"root",   "pelvis", "spine_03", "head",   "hand_l",
                                           "hand_r", "foot_l", "foot_r",   "cape_01"};
    test_game *game = game_connect(NULL);
    assert_ok(game,
              sp_define_profile(game->client, SP_WITH(sp_profile, .name = "human",
                                                      .skeleton = skeleton, .skeleton_count = 9)));
    assert_ok(game, sp_open(game->client, 0, SP_WITH(sp_session, .profile = "human")));
    const char *const *names = NULL;
    size_t count = 0;
    assert_ok(game, sp_required_bones(game->client, 0, &names, &count));
    size_t hand = 0;
    while (hand < count && strcmp(names[hand], "hand_l") != 0) {
        hand++;
    }
    ck_assert(hand < count && count <= 7);

    float positions[7][3] = {0};
    for (int frame = 0; frame < 40; frame++) {
        positions[hand][0] = reach_at(frame);
        assert_ok(game, sp_submit_snapshot(game->client, 0,
                                           SP_WITH(sp_snapshot, .time = frame / 60.0,
                                                   .bone_count = (uint32_t)count,
                                                   .positions = positions[0])));
    }
    game_sync(game);
    assert_near(game_response(game, "left_arm", SP_STAGE_PEAK)->time, 0.4, 0.01);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_REFUSAL], 0);
    game_finish(game);
}
