/* The bytes of a pending tick, as another protobuf library reads them. */
#include <stdio.h>

#include "client/sdk/remote/remote.h"
#include "sixphase/v1/analyzer.pb-c.h"
#include "tests/client/sdk/game.h"

static Sixphase__V1__Tick *pending_tick(test_game *game) {
    size_t size = 0;
    const uint8_t *bytes = game_pending_tick(game, &size);
    Sixphase__V1__Tick *tick = sixphase__v1__tick__unpack(NULL, size, bytes);
    ck_assert_ptr_nonnull(tick);
    return tick;
}

static void finish(test_game *game, Sixphase__V1__Tick *tick) {
    sixphase__v1__tick__free_unpacked(tick, NULL);
    game_sync(game);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_REFUSAL] + game->log.counts[SP_EVENT_DISCONNECTED],
                      0);
    game_finish(game);
}

static void assert_floats(const float *sent, const float *wanted, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ck_assert_float_eq(sent[i], wanted[i]);
    }
}

TEST(a_snapshot_is_sent_as_the_required_bones_in_their_order) {
    test_game *game = game_start(0, 0);
    const char *names[] = {"cape", "HAND_L", "hand_r"};
    const float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    assert_ok(game, sp_submit_snapshot(game->client, HERO,
                                       SP_WITH(sp_snapshot, .time = 1.5, .bone_count = 3,
                                               .bone_names = names, .positions = numbers,
                                               .rotations = numbers, .scales = numbers + 1,
                                               .component = &(sp_component){.position = {9}})));
    assert_ok(game, game_submit(game, HERO, 120));
    Sixphase__V1__Tick *tick = pending_tick(game);

    const Sixphase__V1__Snapshot *full = tick->commands[1]->snapshot;
    ck_assert(full->time == 1.5 && full->n_bone_names == 0 && full->n_positions == 6);
    ck_assert(full->n_rotations == 8 && full->n_scales == 6 && full->n_component == 10);
    assert_floats(full->positions, (float[]){6, 7, 8, 3, 4, 5}, 6);
    assert_floats(full->rotations, (float[]){8, 9, 10, 11, 4, 5, 6, 7}, 8);
    assert_floats(full->scales, (float[]){7, 8, 9, 4, 5, 6}, 6);
    const double placed[] = {9, 0, 0, 0, 0, 0, 1, 1, 1, 1};
    for (size_t i = 0; i < SPI_COUNT(placed); i++) {
        ck_assert_double_eq(full->component[i], placed[i]);
    }

    const Sixphase__V1__Snapshot *bare = tick->commands[2]->snapshot;
    ck_assert(bare->n_positions == 6 && bare->n_rotations + bare->n_scales == 0);
    ck_assert_uint_eq(bare->n_component, 0);
    finish(game, tick);
}

TEST(each_boundary_is_sent_as_its_kind) {
    test_game *game = game_start(0, 0);
    sp_client *client = game->client;
    sp_start_action(client, HERO,
                    SP_WITH(sp_action, .flags = SP_ACTION_HOLD_OPEN, .context = "charge",
                            .regions = (const char *[]){"left", "Left"}, .region_count = 2,
                            .play_rate = 2, .blend_in = 0.25f, .position = 0.5f));
    sp_cancel_action(client, HERO);
    sp_end_action(client, HERO);
    sp_start_montage(client, HERO, 4, NULL);
    sp_blend_out_montage(client, HERO, 5);
    sp_interrupt_montage(client, HERO, 6);
    sp_end_montage(client, HERO, 7);
    sp_report_state_transition(client, HERO);
    sp_report_teleport(client, HERO);
    Sixphase__V1__Tick *tick = pending_tick(game);

    ck_assert_uint_eq(tick->n_commands, 10);
    for (unsigned kind = 1; kind < 10; kind++) {
        ck_assert_uint_eq(tick->commands[kind]->boundary->kind, kind);
        ck_assert_uint_eq(tick->commands[kind]->boundary->montage, kind / 4 == 1 ? kind : 0);
    }
    const Sixphase__V1__Boundary *start = tick->commands[1]->boundary;
    ck_assert(start->hold_open && start->play_rate == 2 && start->n_regions == 1);
    ck_assert(start->blend_in == 0.25f && start->position == 0.5f);
    ck_assert_str_eq(start->context, "charge");
    ck_assert_str_eq(start->regions[0], "left");
    finish(game, tick);
}

TEST(every_field_of_a_profile_is_sent) {
    const sp_point tip = {"hand_r", {0, 0, 90}, 3};
    const sp_curve_key key = {10, 0.5f, SP_INTERPOLATION_CUBIC, 1, 2};
    const sp_profile given = *SP_WITH(
        sp_profile, .name = "knight", .up_axis = SP_AXIS_Y, .meters_per_unit = 1, .height = 2,
        .flags = SP_PROFILE_IGNORE_STATE_TRANSITIONS | SP_PROFILE_ALS_CURVES,
        .stages = 1 << SP_STAGE_PEAK, .region_count = 1, .foot_count = 1,
        .regions =
            SP_WITH(sp_region, .flags = SP_REGION_WORLD_SPACE, .name = "sword",
                    .relative_to = "hips", .points = &tip, .point_count = 1, .sensitivity = 4),
        .feet = SP_WITH(sp_foot, .name = "peg", .points = &(sp_point){"toe"}, .point_count = 1),
        .rate_mode = SP_RATE_MODE_ALS, .walk_speed = 5, .run_speed = 6, .sprint_speed = 7,
        .crouch_speed = 8, .max_rate = 9, .max_crouch_rate = 10, .min_rate = 0.5f,
        .run_stride = {&key, 1});
    test_game *game = game_connect(NULL);
    assert_ok(game, sp_define_profile(game->client, &given));
    Sixphase__V1__Tick *tick = pending_tick(game);

    const Sixphase__V1__Profile *sent = tick->profiles[0];
    ck_assert(sent->up_axis == 2 && sent->meters_per_unit == 1 && sent->height == 2);
    ck_assert(sent->motion->ignore_state_transitions && !sent->motion->only_during_action);
    ck_assert(sent->motion->n_stages == 1 && sent->motion->stages[0] == 3);
    const Sixphase__V1__Region *sword = sent->regions[0];
    ck_assert(sword->world_space && sword->sensitivity == 4 && sword->points[0]->weight == 3);
    ck_assert(sword->points[0]->n_offset == 3 && sword->points[0]->offset[2] == 90);
    ck_assert_str_eq(sword->relative_to, "hips");
    ck_assert_str_eq(sent->feet[0]->name, "peg");
    ck_assert_str_eq(sent->feet[0]->points[0]->bone, "toe");

    const Sixphase__V1__LocomotionSettings *rates = sent->locomotion;
    ck_assert(rates->mode == 1 && rates->walk_speed == 5 && rates->run_speed == 6);
    ck_assert(rates->sprint_speed == 7 && rates->crouch_speed == 8 && rates->max_rate == 9);
    ck_assert(rates->max_crouch_rate == 10 && rates->min_rate == 0.5f);
    assert_near(rates->walk_stride->keys[2]->time, 1.5, 1e-6);
    const Sixphase__V1__CurveKey *run = rates->run_stride->keys[0];
    ck_assert(run->time == 10 && run->value == 0.5f && run->interpolation == 3);
    ck_assert(run->arrive_tangent == 1 && run->leave_tangent == 2);
    finish(game, tick);
}

TEST(the_largest_profiles_fit_their_bound_and_are_split_among_ticks) {
    static char names[SPI_MAX_REQUIRED_BONES][SPI_MAX_NAME_SIZE + 1];
    static sp_point points[SPI_MAX_REQUIRED_BONES];
    for (int i = 0; i < SPI_MAX_REQUIRED_BONES; i++) {
        snprintf(names[i], sizeof names[i], "%0255d", i);
        points[i] = (sp_point){names[i], {1, 2, 3}};
    }
    sp_region regions[SPI_MAX_REGIONS];
    sp_foot feet[SPI_MAX_FEET];
    const sp_point *next = points;
    for (size_t i = 0; i < SPI_MAX_REGIONS; i++, next += SPI_MAX_POINTS + 1) {
        regions[i] = *SP_WITH(sp_region, .name = names[i], .points = next,
                              .point_count = SPI_MAX_POINTS, .relative_to = next[16].bone);
    }
    for (size_t i = 0; i < SPI_MAX_FEET; i++, next += SPI_MAX_POINTS) {
        feet[i] = *SP_WITH(sp_foot, .name = names[i], .points = next, .point_count = 16);
    }
    test_game *game = game_connect(NULL);
    sp_profile profile = *SP_WITH(sp_profile, .regions = regions, .region_count = SPI_MAX_REGIONS,
                                  .feet = feet, .foot_count = SPI_MAX_FEET);
    for (int i = 0; i < 20; i++) {
        profile.name = names[i];
        assert_ok(game, sp_define_profile(game->client, &profile));
    }
    size_t size = game->client->remote->stream.outbox.ticks.size;
    ck_assert(size > SPI_MAX_TICK_SIZE && size / 20 < 256 << 10);
    finish(game, pending_tick(game));
}
