/* Profiles that come as bytes. */
#include <stdio.h>
#include <stdlib.h>

#include "client/sdk/profile_input.h"
#include "sixphase/v1/analyzer.pb-c.h"
#include "tests/client/sdk/game.h"
#include "tests/support/random.h"

#define BYTES(text) text, sizeof(text) - 1

static uint8_t bytes[4096];

/* Encodes a profile with every field set as a tick, and has protobuf-c pack it into `bytes`. */
static size_t pack_knight(spi_buffer *encoded) {
    const sp_point points[] = {{"hand_r", {1, 2, 90}, 3}, {"toe", {4, 5, 6}, 2}, {"heel"}};
    const sp_curve_key keys[] = {{10, 0.5f, SP_INTERPOLATION_CUBIC, 1, 2}, {20, 0.75f}, {30, 1}};
    const sp_region regions[] = {
        {sizeof *regions, SP_REGION_WORLD_SPACE, "sword", "hips", points, 1, 4},
        {sizeof *regions, .name = "travel"},
    };
    const sp_strike strikes[] = {{sizeof *strikes, "sword", 1, 2, 3, 4},
                                 {sizeof *strikes, "travel", 5, 6, 7, 8}};
    const sp_pinned_action actions[] = {{sizeof *actions, 2, strikes, "charge"},
                                        {sizeof *actions, 1, strikes, "cut"}};
    const sp_profile *knight = SP_WITH(
        sp_profile, .name = "knight", .up_axis = SP_AXIS_Y, .meters_per_unit = 1, .height = 2,
        .flags = SP_PROFILE_IGNORE_STATE_TRANSITIONS | SP_PROFILE_ONLY_DURING_ACTION,
        .stages = 1 << SP_STAGE_PEAK, .regions = regions, .region_count = 2, .foot_count = 1,
        .feet = SP_WITH(sp_foot, .name = "peg", .points = points + 1, .point_count = 2),
        .rate_mode = SP_RATE_MODE_MEASURED, .walk_speed = 5, .run_speed = 6, .sprint_speed = 7,
        .crouch_speed = 8, .max_rate = 9, .max_crouch_rate = 10, .min_rate = 0.5f,
        .walk_stride = {keys, 3}, .run_stride = {keys + 1, 2}, .crouch_stride = {keys, 1},
        .actions = actions, .action_count = 2);
    spi_profile *profile = NULL;
    ck_assert_int_eq(spi_profile_from_struct(knight, NULL, &profile, NULL), SP_OK);
    ck_assert(spi_encode_profile(encoded, profile));
    spi_profile_release(profile);
    Sixphase__V1__Tick *tick = sixphase__v1__tick__unpack(NULL, encoded->size, encoded->bytes);
    size_t size = sixphase__v1__profile__pack(tick->profiles[0], bytes);
    sixphase__v1__tick__free_unpacked(tick, NULL);
    return size;
}

TEST(a_loaded_profile_is_the_one_that_was_serialized) {
    spi_buffer defined = {0};
    size_t size = pack_knight(&defined);
    test_game *game = game_connect(NULL);
    assert_ok(game, sp_load_profile(game->client, bytes, size));
    spi_profile *profile = NULL;
    ck_assert_int_eq(spi_profile_from_bytes(bytes, size, NULL, &profile, NULL), SP_OK);
    memset(bytes, 0, size);
    spi_buffer loaded = {0};
    ck_assert(spi_encode_profile(&loaded, profile));
    spi_profile_release(profile);
    ck_assert_uint_eq(loaded.size, defined.size);
    ck_assert_mem_eq(loaded.bytes, defined.bytes, defined.size);
    spi_buffer_free(&loaded);
    spi_buffer_free(&defined);
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "knight")));
    game_sync(game);
    ck_assert_uint_eq(game->log.count, 0);
    game_finish(game);
}

TEST(a_rig_is_found_in_a_loaded_skeleton_and_unknown_fields_are_skipped) {
    char *skeleton[] = {"pelvis", "head", "hand_l", "hand_r", "foot_l", "foot_r", "cape"};
    Sixphase__V1__Profile profile = SIXPHASE__V1__PROFILE__INIT;
    profile.name = "man";
    profile.skeleton = skeleton;
    profile.n_skeleton = SPI_COUNT(skeleton);
    size_t size = sixphase__v1__profile__pack(&profile, bytes);
    bytes[size++] = 15 << 3;
    bytes[size++] = 1;
    test_game *game = game_connect(NULL);
    assert_ok(game, sp_load_profile(game->client, bytes, size));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "man")));
    const char *const *names = NULL;
    size_t count = 0;
    assert_ok(game, sp_required_bones(game->client, HERO, &names, &count));
    ck_assert_uint_eq(count, 6);
    game_finish(game);
}

static const struct {
    const char *bytes;
    size_t size;
    const char *words;
} REFUSED[] = {
    {NULL, 0, "has no bytes"},
    {NULL, 3, "NULL"},
    {"", SPI_MAX_TICK_SIZE + 1, "the limit is 4194304"},
    {BYTES("{\"name\": \"knight\"}"), "`sixphase profile compile` makes one"},
    {BYTES("\x0a\x05p"), "not a sixphase.v1.Profile"},
    {BYTES("\x08\x01"), "wrong wire type"},
    {BYTES("\x0a\x01p\x30\x01"), "wrong wire type"},
    {BYTES("\x0a\x02p\0"), "holds a NUL"},
    {BYTES("\x0a\x01\xff"), "UTF-8"},
    {BYTES("\x0a\x01p\x10\x09"), "up_axis has the unknown value 9"},
    {BYTES("\x0a\x01p\x32\x00"), "regions[0]: it has no name"},
    {BYTES("\x0a\x01p\x3a\x04\x12\x02\x08\x01"), "feet[0]: points[0]: the bytes are not"},
    {BYTES("\x0a\x01p\x52\x00"), "actions[0]: it has no context"},
    {BYTES("\x0a\x01p\x52\x04\x12\x02\x08\x01"), "actions[0]: strikes[0]: the bytes are not"},
};

TEST(bytes_that_are_no_good_profile_are_refused_with_the_cause) {
    test_game *game = game_connect(NULL);
    for (size_t i = 0; i < SPI_COUNT(REFUSED); i++) {
        assert_refused(game, sp_load_profile(game->client, REFUSED[i].bytes, REFUSED[i].size),
                       SP_BAD_PROFILE, REFUSED[i].words);
    }
    assert_refused(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "p")),
                   SP_NO_PROFILE, "\"p\"");
    game_finish(game);
}

/* Each piece adds one item: a message that is given again is merged with the first. */
static const struct {
    const char *piece;
    size_t size;
    size_t limit;
    const char *words;
} LISTS[] = {
    {BYTES("\x2a\x00"), SPI_MAX_BONES, "2049 names in its skeleton; the limit is 2048"},
    {BYTES("\x32\x00"), SPI_MAX_REGIONS, "33 regions; the limit is 32"},
    {BYTES("\x3a\x00"), SPI_MAX_FEET, "17 feet; the limit is 16"},
    {BYTES("\x52\x00"), SPI_MAX_ACTIONS, "1025 actions; the limit is 1024"},
    {BYTES("\x4a\x04\x3a\x02\x0a\x00"), SPI_MAX_CURVE_KEYS,
     "run_stride: it has 257 keys; the limit is 256"},
};

TEST_EACH(a_list_is_read_up_to_its_limit_and_no_further, SPI_COUNT(LISTS)) {
    static char many[2 * (SPI_MAX_BONES + 1)];
    size_t size = LISTS[_i].size;
    for (size_t i = 0; i <= LISTS[_i].limit; i++) {
        memcpy(many + i * size, LISTS[_i].piece, size);
    }
    test_game *game = game_connect(NULL);
    assert_refused(game, sp_load_profile(game->client, many, LISTS[_i].limit * size),
                   SP_BAD_PROFILE, "it has no name");
    assert_refused(game, sp_load_profile(game->client, many, (LISTS[_i].limit + 1) * size),
                   SP_BAD_PROFILE, LISTS[_i].words);
    game_finish(game);
}

TEST(a_profile_must_fit_a_tick_and_has_a_limit_of_strikes_in_all) {
    static char names[SPI_MAX_ACTIONS][SPI_MAX_NAME_SIZE + 1];
    static sp_pinned_action actions[SPI_MAX_ACTIONS];
    sp_strike strikes[129];
    for (size_t i = 0; i < SPI_COUNT(strikes); i++) {
        strikes[i] = (sp_strike){sizeof *strikes, names[0], 1, 2, 3};
    }
    for (size_t i = 0; i < SPI_MAX_ACTIONS; i++) {
        snprintf(names[i], sizeof names[i], "%0255zu", i);
        actions[i] = (sp_pinned_action){sizeof *actions, SPI_MAX_STRIKES, strikes, names[i]};
    }
    const sp_profile *given =
        SP_WITH(sp_profile, .name = "p", .regions = SP_WITH(sp_region, .name = names[0]),
                .region_count = 1, .actions = actions, .action_count = SPI_MAX_ACTIONS);
    spi_profile *profile = NULL;
    spi_error error;
    ck_assert_int_eq(spi_profile_from_struct(given, NULL, &profile, &error), SP_BAD_PROFILE);
    assert_contains(error.message, "a tick has room for 4194272");
    for (size_t i = 0; i < SPI_MAX_ACTIONS; i++) {
        actions[i].strike_count = SPI_COUNT(strikes);
    }
    ck_assert_int_eq(spi_profile_from_struct(given, NULL, &profile, &error), SP_BAD_PROFILE);
    assert_contains(error.message, "limit of 131072 strikes in all");
    ck_assert_ptr_null(profile);
}

TEST(the_server_accepts_whichever_damaged_profiles_the_sdk_does) {
    test_game *game = game_connect(NULL);
    spi_buffer encoded = {0};
    size_t size = pack_knight(&encoded);
    spi_buffer_free(&encoded);
    test_random random = {1};
    int accepted = 0;
    for (int round = 0; round < 3000; round++) {
        uint8_t damaged[sizeof bytes];
        memcpy(damaged, bytes, size);
        damaged[random_below(&random, (uint32_t)size)] = (uint8_t)random_bits(&random);
        sp_status status =
            sp_load_profile(game->client, damaged, round < (int)size ? (size_t)round : size);
        ck_assert(status == SP_OK || status == SP_BAD_PROFILE);
        accepted += status == SP_OK;
    }
    game_sync(game);
    ck_assert(accepted > 100 && accepted < 2900);
    ck_assert_uint_eq(game->log.count, 0);
    game_finish(game);
}
