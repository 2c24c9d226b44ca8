/* Pose sources. */
#include <math.h>

#include "tests/client/sdk/game.h"

/* An engine's mesh, whose hand_r is bone 40 and whose hand_l is bone 41. */
typedef struct mesh {
    int frame;
    const char *unknown_bone;
    int32_t culled_bone;
    float twist;
    int finds;
} mesh;

static int32_t find_bone(void *user, const char *name) {
    mesh *self = user;
    self->finds++;
    if (self->unknown_bone && strcmp(name, self->unknown_bone) == 0) {
        return -1;
    }
    return strcmp(name, "hand_r") == 0 ? 40 : 41;
}

static int32_t read_bone(void *user, int32_t index, sp_bone *bone) {
    const mesh *self = user;
    bone->position[0] = index == 40 ? reach_at(self->frame) : 0;
    bone->rotation[0] = self->twist;
    return index != self->culled_bone;
}

static double read_component(void *user, sp_component *component) {
    const mesh *self = user;
    component->scale[0] = component->scale[1] = component->scale[2] = 2;
    return 100 + self->frame / 60.0;
}

static sp_status bind_mesh(test_game *game, mesh *user) {
    return sp_bind_pose_source(game->client, HERO,
                               SP_WITH(sp_pose_source, .user = user, .find_bone = find_bone,
                                       .read_bone = read_bone, .read_component = read_component));
}

TEST(a_bound_source_gives_the_bones_the_component_and_the_time) {
    test_game *game = game_start(0, 0);
    mesh hero = {0};
    assert_ok(game, bind_mesh(game, &hero));
    for (; hero.frame < 90; hero.frame++) {
        assert_ok(game, sp_bones_final(game->client, HERO));
    }
    game_sync(game);
    const sp_response *peak = game_response(game, "right", SP_STAGE_PEAK);
    assert_near(peak->time, 100.4, 0.01);
    assert_near(peak->speed, 2 * 30 * M_PI / 0.4, 20);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 1);
    ck_assert_int_eq(hero.finds, 2);
    game_finish(game);
}

TEST(a_source_that_lacks_a_bone_is_refused_and_the_earlier_one_stays) {
    test_game *game = game_start(0, 0);
    mesh whole = {0};
    mesh maimed = {.unknown_bone = "hand_l", .culled_bone = 40};
    assert_ok(game, bind_mesh(game, &whole));
    assert_refused(game, bind_mesh(game, &maimed), SP_MISSING_BONE, "\"hand_l\" (region left)");
    assert_ok(game, sp_bones_final(game->client, HERO));
    game_finish(game);
}

TEST(no_pose_is_made_up_for_a_bone_that_has_gone_or_gone_wrong) {
    test_game *game = game_start(0, 0);
    mesh hero = {.culled_bone = 41};
    assert_ok(game, bind_mesh(game, &hero));
    game_sync(game);
    assert_refused(game, sp_bones_final(game->client, HERO), SP_MISSING_BONE, "\"hand_l\"");
    hero = (mesh){.twist = NAN};
    assert_refused(game, sp_bones_final(game->client, HERO), SP_NOT_FINITE, "rotation");
    assert_ok(game, sp_submit_snapshot(game->client, HERO,
                                       SP_WITH(sp_snapshot, .time = -9, .bone_count = 2,
                                               .positions = (float[6]){0})));
    game_sync(game); /* any pose before that one would have made it stale */
    ck_assert_uint_eq(game->log.count, 0);
    game_finish(game);
}

TEST(a_source_cannot_be_bound_where_no_bone_is_required) {
    test_game *game = game_connect(NULL);
    assert_ok(game, sp_define_profile(game->client, SP_WITH(sp_profile, .name = "rates")));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "rates")));
    assert_refused(game, bind_mesh(game, &(mesh){0}), SP_MISSING_BONE, "requires no bone");
    game_finish(game);
}

TEST(unbinding_or_reopening_lets_go_of_the_source) {
    test_game *game = game_start(0, 0);
    mesh hero = {0};
    assert_ok(game, bind_mesh(game, &hero));
    assert_ok(game, sp_unbind_pose_source(game->client, HERO));
    assert_ok(game, sp_unbind_pose_source(game->client, HERO));
    ck_assert_int_eq(sp_bones_final(game->client, HERO), SP_BAD_COMMAND);
    assert_ok(game, bind_mesh(game, &hero));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    ck_assert_int_eq(sp_bones_final(game->client, HERO), SP_BAD_COMMAND);
    game_sync(game);
    ck_assert_uint_eq(game->log.count, 0);
    game_finish(game);
}

/* Whole keys on a new clock, and then every frame on one that is a float and four days old. */
TEST_EACH(rough_times_double_no_peak_remote_or_in_process, 4) {
    test_game *game = _i % 2 ? game_in_process(NULL) : game_connect(NULL);
    sp_profile profile = hands_profile();
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    for (int frame = 0; frame < 300; frame++) {
        double time = frame / 50.0;
        float x = (float)(40 * cos(2 * M_PI * (_i < 2 ? floor(frame * 0.6) / 30 : time)));
        const float positions[] = {x, 20, 140, 0, -20, 140};
        time = _i < 2 ? time : (float)(4 * 86400 + time);
        assert_ok(game, sp_submit_snapshot(game->client, HERO,
                                           SP_WITH(sp_snapshot, .time = time, .bone_count = 2,
                                                   .positions = positions)));
        game_sync(game);
        if (frame == 50) {
            event_log_clear(&game->log);
        }
    }
    int peaks = 0;
    for (const sp_event *event = game->log.events; event < game->log.events + game->log.count;
         event++) {
        peaks += event->kind == SP_EVENT_RESPONSE && event->response.stage == SP_STAGE_PEAK;
    }
    ck_assert_int_eq(peaks, 10);
    game_finish(game);
}
