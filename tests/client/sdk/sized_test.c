/* Games that were built against an older or a newer header. */
#include <assert.h>
#include <math.h>

#include "tests/client/sdk/game.h"

/* Padding at a struct's end counts toward its size and holds anything, so a later release that put
 * a field there would read rubbish from older games. Fields are added so that there is none. */
#define ENDS_WITH(type, field)                                                                     \
    static_assert(offsetof(type, field) + sizeof((type){0}.field) == sizeof(type),                 \
                  #type " must end with " #field ", and with no padding")

#if UINTPTR_MAX == UINT64_MAX
ENDS_WITH(sp_options, flags);
ENDS_WITH(sp_state, cause);
ENDS_WITH(sp_region, held_by);
ENDS_WITH(sp_foot, knee);
ENDS_WITH(sp_strike, strength);
ENDS_WITH(sp_hit, close);
ENDS_WITH(sp_active_hits, hits);
ENDS_WITH(sp_pinned_action, reserved);
ENDS_WITH(sp_profile, reserved);
ENDS_WITH(sp_session, name);
ENDS_WITH(sp_snapshot, reserved); /* NOLINT(bugprone-sizeof-expression): the pointer is meant */
ENDS_WITH(sp_pose_source, read_footing);
ENDS_WITH(sp_action, reserved);
ENDS_WITH(sp_locomotion, scale);
ENDS_WITH(sp_leg, knee_hint);
ENDS_WITH(sp_bent_leg, shin_turn);
#endif

TEST(what_an_older_struct_lacks_is_the_default_and_what_a_newer_one_adds_is_ignored) {
    test_game *game = game_start(0, 0);
    sp_locomotion older = {offsetof(sp_locomotion, scale), .speed = 300, .gait = 1, .scale = NAN};
    struct {
        sp_locomotion known;
        float more;
    } newer = {{sizeof newer, .speed = 300, .gait = 1, .scale = 4}, NAN};
    assert_ok(game, sp_request_play_rate(game->client, HERO, &older));
    assert_ok(game, sp_request_play_rate(game->client, HERO, &newer.known));
    game_sync(game);
    assert_near(game->log.events[0].play_rate.rate, 2, 1e-6);
    assert_near(game->log.events[1].play_rate.rate, 0.5, 1e-6);
    game_finish(game);
}

TEST(a_size_that_no_release_could_have_is_refused) {
    test_game *game = game_start(0, 0);
    const uint32_t sizes[] = {0, 3, sizeof(sp_action) - 4, 1 << 20};
    for (size_t i = 0; i < SPI_COUNT(sizes); i++) {
        assert_refused(game, sp_start_action(game->client, HERO, &(sp_action){sizes[i]}),
                       SP_BAD_COMMAND, "set it to sizeof(sp_action)");
        ck_assert_uint_eq(sp_poll(game->client, &(sp_event){0}, 1, sizes[i]), 0);
        assert_contains(sp_last_error(game->client), "set it to sizeof(sp_event)");
    }
    game_finish(game);
}

TEST(an_array_strides_by_the_size_of_its_items_which_must_agree) {
    struct {
        sp_region known;
        uint64_t more;
    } regions[2];
    sp_profile profile = hands_profile();
    for (size_t i = 0; i < 2; i++) {
        regions[i].known = profile.regions[i];
        regions[i].known.size = sizeof regions[i];
        regions[i].more = UINT64_MAX;
    }
    profile.regions = &regions[0].known;
    test_game *game = game_connect(NULL);
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    const char *const *names = NULL;
    size_t count = 0;
    assert_ok(game, sp_required_bones(game->client, HERO, &names, &count));
    ck_assert_uint_eq(count, 2);
    ck_assert_str_eq(names[1], "hand_l");

    regions[1].known.size = 0;
    assert_refused(game, sp_define_profile(game->client, &profile), SP_BAD_PROFILE, "regions[1]");
    game_finish(game);
}

TEST_EACH(events_are_cut_or_padded_to_the_games_size, 2) {
    size_t size = _i ? sizeof(sp_event) + 16 : offsetof(sp_event, play_rate.stride_blend);
    test_game *game = game_start(0, 0);
    sp_request_play_rate(game->client, HERO, SP_WITH(sp_locomotion, .speed = 150, .gait = 1));
    sp_request_play_rate(game->client, HERO, SP_WITH(sp_locomotion, .speed = 300, .gait = 1));
    assert_ok(game, sp_flush(game->client));
    sp_event room[3];
    uint8_t *bytes = memset(room, 0xff, sizeof room);
    while (sp_poll(game->client, room, 2, size) == 0) {
        spi_client_wait(game->client, 1000);
    }
    sp_event second = {0};
    memcpy(&second, bytes + size, offsetof(sp_event, play_rate.stride_blend));
    ck_assert(second.kind == SP_EVENT_PLAY_RATE && second.character == HERO);
    assert_near(second.play_rate.rate, 2, 1e-6);
    ck_assert_uint_eq(bytes[2 * size], 0xff);
    ck_assert(!_i || bytes[2 * size - 1] == 0);
    game_finish(game);
}

TEST(a_poll_writes_only_the_events_that_it_counts) {
    test_game *game = game_start(0, 0);
    sp_request_play_rate(game->client, HERO, SP_WITH(sp_locomotion, .speed = 150, .gait = 1));
    assert_ok(game, sp_open(game->client, HERO + 1, SP_WITH(sp_session, .profile = "hands")));
    assert_ok(game, sp_flush(game->client));
    sp_event room[2];
    uint8_t untouched[sizeof(sp_event)];
    memset(untouched, 0xff, sizeof untouched);
    memset(room, 0xff, sizeof room);
    while (sp_poll(game->client, room, 2, sizeof *room) == 0) {
        ck_assert_mem_eq(&room[0], untouched, sizeof untouched);
        spi_client_wait(game->client, 1000);
    }
    ck_assert_int_eq(room[0].kind, SP_EVENT_PLAY_RATE);
    ck_assert_mem_eq(&room[1], untouched, sizeof untouched);
    game_finish(game);
}
