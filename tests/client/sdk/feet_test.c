/* Footfalls, the measured rate and changes of rate, against the real server. */
#include <math.h>
#include <stdio.h>

#include "core/model/limits.h"
#include "tests/client/sdk/game.h"
#include "tests/client/sdk/walker.h"

static test_game *start_walker(void) {
    test_game *game = game_connect(NULL);
    sp_profile profile = walker_profile();
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "walker")));
    return game;
}

static void walk(test_game *game, test_walker *walker, int frames) {
    for (int i = 0; i < frames; i++) {
        walker_step(walker, game->client, HERO);
    }
    game_sync(game);
}

static sp_play_rate ask(test_game *game, const test_walker *walker) {
    walker_ask_rate(walker, game->client, HERO);
    game_sync(game);
    const sp_event *last = &game->log.events[game->log.count - 1];
    ck_assert_int_eq(last->kind, SP_EVENT_PLAY_RATE);
    return last->play_rate;
}

TEST(footfalls_say_which_foot_landed_or_lifted_when_and_where) {
    test_game *game = start_walker();
    test_walker walker = {.speed = WALKER_GROUND_SPEED, .rate = 1};
    walk(game, &walker, 135);
    event_log_clear(&game->log);
    walk(game, &walker, 60);
    static const sp_footfall wanted[] = {
        {"right", 2.5, .position = {336, 10}, .down = 1},
        {"left", 2.6, .position = {276, -10}},
        {"left", 3.0, .position = {396, -10}, .down = 1},
        {"right", 3.1, .position = {336, 10}},
    };
    ck_assert_uint_eq(game->log.count, SPI_COUNT(wanted));
    for (size_t i = 0; i < SPI_COUNT(wanted); i++) {
        const sp_footfall *got = &game->log.events[i].footfall;
        ck_assert(game->log.events[i].kind == SP_EVENT_FOOTFALL &&
                  game->log.events[i].character == HERO);
        ck_assert_str_eq(got->foot, wanted[i].foot);
        ck_assert_uint_eq(got->down, wanted[i].down);
        assert_near(got->time, wanted[i].time, 0.05);
        ck_assert(got->detected_at >= got->time && got->detected_at < got->time + 0.1);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(got->position[axis], wanted[i].position[axis], 5);
        }
    }
    game_finish(game);
}

TEST(playing_the_measured_rate_takes_the_slide_away) {
    test_game *game = start_walker();
    test_walker walker = {.speed = 180, .rate = 1};
    sp_play_rate rate = ask(game, &walker);
    ck_assert(rate.source == SP_RATE_MODE_SCALE_CORRECTED && !rate.has_slide);
    ck_assert(rate.ground_speed == 0 && rate.confidence == 0);

    walk(game, &walker, 240);
    rate = ask(game, &walker);
    ck_assert(rate.source == SP_RATE_MODE_MEASURED && rate.has_slide && rate.confidence > 0.5f);
    assert_near(rate.ground_speed, WALKER_GROUND_SPEED, 3);
    assert_near(rate.rate, 1.5, 0.04);
    assert_near(rate.slide, 60, 3);

    walker.rate = rate.rate;
    walk(game, &walker, 240);
    rate = ask(game, &walker);
    assert_near(rate.ground_speed, WALKER_GROUND_SPEED, 3);
    assert_near(rate.slide, 0, 5);
    game_finish(game);
}

TEST_EACH(a_pose_source_is_measured_only_if_it_tells_the_applied_rate, 2) {
    test_game *game = start_walker();
    test_walker walker = {.speed = 180, .rate = 1.5f};
    sp_pose_source source = walker_source(&walker);
    source.read_applied_rate = _i ? source.read_applied_rate : NULL;
    assert_ok(game, sp_bind_pose_source(game->client, HERO, &source));
    while (walker.frame < 240) {
        walker_advance(&walker);
        assert_ok(game, sp_bones_final(game->client, HERO));
    }
    game_sync(game);
    assert_near(ask(game, &walker).ground_speed, _i ? WALKER_GROUND_SPEED : 0, 3);
    walker.rate = NAN;
    if (_i) {
        assert_refused(game, sp_bones_final(game->client, HERO), SP_NOT_FINITE, "applied_rate");
    }
    game_finish(game);
}

/* Even if no region speaks, every foot may land in one frame. */
TEST(a_frame_whose_footfalls_could_pass_a_replys_limit_is_split) {
    static char names[SPI_MAX_FEET][SPI_MAX_NAME_SIZE + 1];
    const sp_point toe = {"toe"};
    sp_foot feet[SPI_MAX_FEET];
    for (int i = 0; i < SPI_MAX_FEET; i++) {
        snprintf(names[i], sizeof names[i], "%0255d", i);
        feet[i] = (sp_foot){sizeof *feet, 1, &toe, names[i]};
    }
    test_game *game = game_connect(NULL);
    assert_ok(game, sp_define_profile(game->client, SP_WITH(sp_profile, .name = "bug", .feet = feet,
                                                            .foot_count = SPI_MAX_FEET)));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "bug")));
    for (int i = 0; i < SPI_MAX_REPLY_SIZE / (int)sizeof names; i++) {
        assert_ok(game, sp_submit_snapshot(game->client, HERO,
                                           SP_WITH(sp_snapshot, .time = i / 60.0, .bone_count = 1,
                                                   .positions = (float[3]){0})));
    }
    game_sync(game);
    ck_assert_uint_gt(spi_client_tick_counts(game->client).sent, 2);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_DISCONNECTED], 0);
    game_finish(game);
}

/* Half a second of hit-stop in the middle of a reach: unpaused, paused, and paused as a montage. */
TEST_EACH(a_hit_stop_splits_no_cycle_if_the_game_pauses_its_action, 3) {
    test_game *game = game_start(0, 0);
    sp_client *client = game->client;
    assert_ok(game, _i == 2 ? sp_start_montage(client, HERO, 4, NULL)
                            : sp_start_action(client, HERO, NULL));
    for (int frame = 0; frame < 120; frame++) {
        float rate = frame > 20 && frame <= 50 ? 0 : 1;
        if (_i > 0 && (frame == 21 || frame == 51)) {
            assert_ok(game, _i == 2 ? sp_set_montage_rate(client, HERO, 4, rate)
                                    : sp_set_action_rate(client, HERO, rate));
        }
        game->frame += frame > 0 && rate > 0;
        const float positions[] = {reach_at(game->frame), 20, 140, 0, -20, 140};
        assert_ok(game, sp_submit_snapshot(client, HERO,
                                           SP_WITH(sp_snapshot, .time = frame / 60.0,
                                                   .bone_count = 2, .positions = positions)));
    }
    game_sync(game);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], _i > 0 ? 1 : 2);
    game_finish(game);
}

TEST(a_play_rate_must_be_finite_and_not_negative) {
    test_game *game = game_start(0, 0);
    assert_refused(game, sp_set_action_rate(game->client, HERO, -1), SP_BAD_COMMAND, "play_rate");
    assert_refused(game, sp_set_montage_rate(game->client, HERO, 4, NAN), SP_NOT_FINITE,
                   "play_rate");
    assert_refused(game, sp_set_action_rate(game->client, 99, 1), SP_NO_SESSION, "character 99");
    game_finish(game);
}
