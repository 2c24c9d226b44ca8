#include "core/world/session.h"
#include "tests/core/world_driver.h"
#include "tests/support/heap.h"

static sp_status define(test_game *game, sp_profile profile) {
    return spi_world_define_profile(game->world, &profile, &game->error);
}

TEST(a_command_needs_a_kind_and_a_session_and_a_session_needs_a_profile) {
    test_game *game = game_with(arm_profile());
    ck_assert_int_eq(game_try(game, (spi_command){0}), SP_BAD_COMMAND);
    game->character = 7;
    ck_assert_int_eq(game_try(game, (spi_command){SPI_COMMAND_RESET}), SP_NO_SESSION);
    assert_contains(game->error.message, "character 7: ");
    ck_assert_int_eq(game_try_open(game, (spi_open){"hero"}), SP_NO_PROFILE);
    assert_contains(game->error.message, "\"hero\"");
    ck_assert_int_eq(game_try_open(game, (spi_open){"arm", "\xB1\xE2"}), SP_BAD_COMMAND);
    ck_assert_uint_eq(game->log.count, 0);
    game_end(game);
}

TEST(closing_ends_the_cycle_and_the_session) {
    test_game *game = game_with(arm_profile());
    game_play(game, reach, 0, 0.6);
    game_run(game, (spi_command){SPI_COMMAND_CLOSE});
    ck_assert_str_eq(game_story(game, NULL), "OA(closed)");
    ck_assert_int_eq(game_try(game, (spi_command){SPI_COMMAND_CLOSE}), SP_NO_SESSION);
    game_end(game);
}

TEST(opening_again_starts_afresh_unless_it_is_refused) {
    test_game *game = game_with(arm_profile());
    game_play(game, reach, 0, 0.6);
    ck_assert_int_eq(game_try_open(game, (spi_open){"unknown"}), SP_NO_PROFILE);
    ck_assert_str_eq(game_story(game, NULL), "OA");
    ck_assert_int_eq(game_try_open(game, (spi_open){"arm"}), SP_OK);
    game_play(game, reach, 0, 2);
    ck_assert_str_eq(game_story(game, NULL), "OA(reset)" REACH "(settled)");
    game_end(game);
}

TEST(a_profile_defined_again_applies_to_later_sessions_only) {
    test_game *game = game_with(arm_profile());
    ck_assert_int_eq(define(game, (sp_profile){.name = "arm"}), SP_OK);
    ck_assert_int_eq(define(game, (sp_profile){.name = "arm", .height = -1}), SP_BAD_PROFILE);
    game_play(game, reach, 0, 2);
    ck_assert_str_eq(game_story(game, NULL), REACH "(settled)");
    event_log_clear(&game->log);
    ck_assert_int_eq(game_try_open(game, (spi_open){"arm"}), SP_OK);
    ck_assert_uint_eq(spi_world_find_session(game->world, 1)->profile->region_count, 0);
    game_end(game);
}

/* Opens the character, which punches. Returns whether that was foretold. */
static bool spawn_and_jab(test_game *game, const char *profile) {
    ck_assert_int_eq(game_try_open(game, (spi_open){profile}), SP_OK);
    size_t before = game->log.counts[SP_EVENT_FORECAST];
    BOUNDARY(game, SPI_MONTAGE_START, "jab", 1);
    game_play(game, punch, 0, 2);
    BOUNDARY(game, SPI_MONTAGE_END, .montage = 1);
    game_pose(game, 2, punch(2));
    return game->log.counts[SP_EVENT_FORECAST] > before;
}

TEST(the_same_profile_defined_again_changes_nothing) {
    test_game *game = game_with(arm_profile());
    const spi_definition *first = spi_world_find_session(game->world, 1)->definition;
    for (game->character = 2; game->character < 5; game->character++) {
        ck_assert_int_eq(define(game, arm_profile()), SP_OK);
        ck_assert_int_eq(spawn_and_jab(game, "arm"), game->character > 2);
        ck_assert_ptr_eq(spi_world_find_session(game->world, game->character)->definition, first);
    }
    game_end(game);
}

TEST(what_a_replaced_profile_has_learned_goes_with_its_last_session) {
    test_heap heap = {0};
    spi_allocator allocator = heap_allocator(&heap);
    test_game *game = game_with_options((spi_world_options){.allocator = &allocator});
    sp_profile profile = arm_profile();
    profile.name = "other";
    ck_assert_int_eq(define(game, profile), SP_OK);
    spawn_and_jab(game, "other");
    profile.name = "arm";
    size_t live[5];
    for (size_t i = 0; i < SPI_COUNT(live); i++) {
        profile.height++;
        ck_assert_int_eq(define(game, profile), SP_OK);
        ck_assert(!spawn_and_jab(game, "arm"));
        live[i] = heap.live;
    }
    ck_assert_uint_eq(live[4], live[1]);

    ck_assert_int_eq(define(game, arm_profile()), SP_OK);
    size_t forecasts = game->log.counts[SP_EVENT_FORECAST];
    BOUNDARY(game, SPI_MONTAGE_START, "jab", 1);
    game_pose(game, 3, 0);
    ck_assert_uint_gt(game->log.counts[SP_EVENT_FORECAST], forecasts);
    ck_assert(spawn_and_jab(game, "other"));
    game_end(game);
}

TEST(sessions_and_profiles_are_limited_but_can_be_replaced) {
    test_game *game = game_with_options((spi_world_options){.max_sessions = 1, .max_profiles = 1});
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(define(game, arm_profile()), SP_OK);
        ck_assert_int_eq(game_try_open(game, (spi_open){"arm"}), SP_OK);
    }
    ck_assert_int_eq(define(game, (sp_profile){.name = "another"}), SP_BAD_PROFILE);
    assert_contains(game->error.message, "limit of 1 profiles");
    game->character = 2;
    ck_assert_int_eq(game_try_open(game, (spi_open){"arm"}), SP_OVER_LIMIT);
    assert_contains(game->error.message, "the world has its limit of 1 sessions");
    game_end(game);
}

TEST(worlds_share_the_servers_sessions) {
    spi_quota quota = {.limit = 1};
    test_game *first = game_with_options((spi_world_options){.server_sessions = &quota});
    test_game *second = game_with_options((spi_world_options){.server_sessions = &quota});
    ck_assert_int_eq(define(first, arm_profile()), SP_OK);
    ck_assert_int_eq(define(second, arm_profile()), SP_OK);
    ck_assert_int_eq(game_try_open(first, (spi_open){"arm"}), SP_OK);
    ck_assert_int_eq(game_try_open(second, (spi_open){"arm"}), SP_OVER_LIMIT);
    assert_contains(second->error.message, "the server");
    game_end(first);
    ck_assert_int_eq(game_try_open(second, (spi_open){"arm"}), SP_OK);
    game_run(second, (spi_command){SPI_COMMAND_CLOSE});
    ck_assert_uint_eq(quota.used, 0);
    game_end(second);
}

/* Returns how many calls ran out of memory. */
static int open_and_act(test_game *game) {
    const spi_command commands[] = {
        {SPI_COMMAND_OPEN, .open = {"arm", "knight"}},
        {SPI_COMMAND_BOUNDARY, .boundary = {SPI_START_ACTION, "jab"}},
        {SPI_COMMAND_OPEN, .open = {"arm"}},
    };
    int failures = define(game, arm_profile()) == SP_NO_MEMORY;
    for (size_t i = 0; i < SPI_COUNT(commands); i++) {
        failures += game_try(game, commands[i]) == SP_NO_MEMORY;
    }
    return failures;
}

TEST(each_allocation_can_fail) {
    test_heap heap = {0};
    do {
        heap = (test_heap){.fail_at = heap.fail_at + 1};
        spi_allocator allocator = heap_allocator(&heap);
        test_game *game = game_with_options((spi_world_options){.allocator = &allocator});
        int failures = game->world ? open_and_act(game) : 1;
        ck_assert_int_eq(failures, heap_failed(&heap));
        game_end(game);
        ck_assert_uint_eq(heap.live, 0);
    } while (heap_failed(&heap));
}

TEST(an_open_session_allocates_nothing) {
    test_heap heap = {0};
    spi_allocator allocator = heap_allocator(&heap);
    test_game *game = game_with_options((spi_world_options){.allocator = &allocator});
    ck_assert_int_eq(open_and_act(game), 0);
    size_t allocations = heap.allocations;
    BOUNDARY(game, SPI_START_ACTION);
    game_play(game, punch, 0, 2.5);
    ck_assert_str_eq(game_story(game, NULL), PUNCH "(settled)");
    ck_assert_uint_eq(heap.allocations, allocations);
    game_end(game);
}

TEST(a_humanoids_session_fits_in_4_kib) {
    static const char *const skeleton[] = {"pelvis", "spine_03", "head",   "hand_l", "hand_r",
                                           "foot_l", "foot_r",   "ball_l", "ball_r"};
    test_heap heap = {0};
    spi_allocator allocator = heap_allocator(&heap);
    test_game *game = game_with_options((spi_world_options){.allocator = &allocator});
    sp_profile hero = {.name = "hero", .skeleton = skeleton, SPI_COUNT(skeleton)};
    ck_assert_int_eq(define(game, hero), SP_OK);
    size_t before = heap.bytes;
    for (game->character = 0; game->character < 100; game->character++) {
        ck_assert_int_eq(game_try_open(game, (spi_open){"hero", "a knight"}), SP_OK);
    }
    ck_assert_uint_le((heap.bytes - before) / 100, 4096);
    game_end(game);
}
