#include "tests/client/sdk/game.h"

/* A call that ran out of memory changed nothing, so it can be made again. */
#define persist(game, call)                                                                        \
    do {                                                                                           \
        sp_status status = (call);                                                                 \
        status = status == SP_NO_MEMORY ? (call) : status;                                         \
        ck_assert_msg(status == SP_OK || status == SP_DISCONNECTED, "%s",                          \
                      sp_last_error((game)->client));                                              \
    } while (0)

static int32_t find_bone(void *user, const char *name) {
    (void)user;
    return name[0];
}

static int32_t read_bone(void *user, int32_t index, sp_bone *bone) {
    bone->position[0] = reach_at(((test_game *)user)->frame);
    return index;
}

static double read_component(void *user, sp_component *component) {
    (void)component;
    return ((test_game *)user)->frame / 60.0;
}

static void set_up(test_game *game) {
    sp_profile profile = pinning_profile();
    sp_session session = {sizeof session, .profile = "hands"};
    sp_pose_source source = {sizeof source, game, find_bone, read_bone, read_component};
    persist(game, sp_load_profile(game->client, "\x0a\x01p", 3));
    for (int again = 0; again < 2; again++) {
        persist(game, sp_define_profile(game->client, &profile));
        persist(game, sp_open(game->client, HERO, &session));
        persist(game, sp_bind_pose_source(game->client, HERO, &source));
    }
}

static void play_reach(test_game *game, int frames_a_tick) {
    persist(game, sp_reset(game->client, HERO));
    persist(game, sp_start_action(game->client, HERO, SP_WITH(sp_action, .context = "jab")));
    for (game->frame = 1; game->frame <= 90; game->frame++) {
        persist(game, sp_bones_final(game->client, HERO));
        persist(game, sp_request_play_rate(game->client, HERO, SP_WITH(sp_locomotion, .gait = 1)));
        if (game->frame % frames_a_tick == 0) {
            persist(game, sp_flush(game->client));
            game_sync(game);
        }
    }
}

static size_t count_onsets(const test_game *game) {
    size_t onsets = 0;
    for (const sp_event *event = game->log.events; event < game->log.events + game->log.count;
         event++) {
        onsets += event->kind == SP_EVENT_RESPONSE && event->response.stage == SP_STAGE_ONSET;
    }
    return onsets;
}

TEST(any_allocation_may_fail_and_the_game_gets_every_answer_or_a_clean_end) {
    test_game *game = game_connect(NULL);
    size_t fail_at = 0;
    do {
        sp_disconnect(game->client);
        ck_assert_uint_eq(game->heap.live, 0);
        event_log_free(&game->log);
        *game =
            (test_game){.server = game->server, .heap.fail_at = ++fail_at, .never_reconnect = true};
        game->client = game_make_client(game, NULL);
        if (!game->client) {
            ck_assert(heap_failed(&game->heap));
            continue;
        }
        set_up(game);
        play_reach(game, 30);
        game_poll(game);
        ck_assert_uint_eq(game->log.counts[SP_EVENT_REFUSAL], 0);
        ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], count_onsets(game));
        if (game->log.counts[SP_EVENT_DISCONNECTED]) {
            assert_contains(game->log.events[game->log.count - 1].problem.message, "memory");
        } else {
            ck_assert(game->log.counts[SP_EVENT_PLAY_RATE] == 90 && count_onsets(game) == 2);
            ck_assert_uint_eq(game->log.counts[SP_EVENT_FORECAST], 1);
        }
    } while (heap_failed(&game->heap));
    ck_assert_uint_gt(fail_at, 20);
    game_finish(game);
}

TEST_EACH(a_steady_frame_allocates_nothing_with_a_server_or_without, 2) {
    test_game *game = _i ? game_in_process(NULL) : game_connect(NULL);
    set_up(game);
    play_reach(game, 1);
    play_reach(game, 1); /* a world looks for hits in an action's first two plays */
    size_t warm = game->heap.allocations;
    play_reach(game, 1);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 6);
    ck_assert_uint_eq(game->heap.allocations, warm);
    game_finish(game);
}

TEST(a_profile_that_finds_no_memory_leaves_a_world_in_process_as_it_was) {
    test_game *game = game_in_process(NULL);
    set_up(game);
    play_reach(game, 1);
    size_t live = game->heap.live;
    game->heap.most_live = live + 8;
    sp_profile large = largest_profile();
    assert_refused(game, sp_define_profile(game->client, &large), SP_NO_MEMORY, "no memory");
    ck_assert_uint_eq(game->heap.live, live);
    play_reach(game, 1);
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 4);
    game_finish(game);
}

enum {
    CROWD = 24
};

/* Frames with more bytes each way than any that follows, in which nobody moves or acts. */
static void stretch_queues(test_game *game) {
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < 12 * CROWD; i++) {
            assert_ok(game,
                      sp_request_play_rate(game->client, 0, SP_WITH(sp_locomotion, .speed = 1)));
            assert_ok(game, sp_report_teleport(game->client, HERO));
        }
        game_sync(game);
    }
}

static void join_in(test_game *game, uint64_t character, int frame) {
    if (frame == 0) {
        assert_ok(game, sp_start_action(game->client, character, NULL));
    } else if (frame <= 3) {
        assert_ok(game, sp_start_montage(game->client, character, (uint64_t)frame, NULL));
    }
    assert_ok(game, game_submit(game, character, frame));
}

TEST(a_characters_first_action_and_cycle_allocate_nothing_however_late_they_come) {
    test_game *game = game_start(0, 0);
    for (uint64_t character = 0; character < CROWD; character++) {
        assert_ok(game, sp_open(game->client, character, SP_WITH(sp_session, .profile = "hands")));
    }
    stretch_queues(game);
    size_t warm = game->heap.allocations;
    for (int frame = 0; frame < CROWD + 90; frame++) {
        for (int character = 0; character < CROWD && character <= frame; character++) {
            join_in(game, (uint64_t)character, frame - character);
        }
        game_sync(game);
    }
    ck_assert_uint_eq(game->log.counts[SP_EVENT_CYCLE_END], 2 * (size_t)CROWD);
    ck_assert_uint_eq(game->heap.allocations, warm);
    game_finish(game);
}
