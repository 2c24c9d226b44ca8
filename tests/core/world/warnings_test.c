#include "core/world/warnings.h"

#include "tests/core/world_driver.h"

static const spi_command start = {SPI_COMMAND_BOUNDARY, .boundary = {SPI_START_ACTION}};

/* Asserts that character 1 shows this warning and no other; with 0, none. */
static void expect(test_game *game, double now, spi_warning wanted, const char *words) {
    const spi_session *session = spi_world_find_session(game->world, 1);
    for (spi_warning warning = 1; warning <= SPI_LAST_WARNING; warning++) {
        spi_error advice = {"no warning"};
        bool warns = spi_session_warns(session, warning, now, &advice);
        ck_assert_msg(warns == (warning == wanted), "%d: %s", (int)warning, advice.message);
        assert_contains(advice.message, warns ? words : "");
    }
}

/* The server's clock keeps pace with the game's. */
static void play(test_game *game, motion *x, int from, int to) {
    for (int frame = 10 * from; frame < 10 * to; frame++) {
        spi_world_begin_tick(game->world, frame / 10.0);
        game_pose(game, frame / 10.0, x(frame / 10.0));
    }
}

TEST(a_sound_session_has_no_warning_until_its_snapshots_stop) {
    test_game *game = game_with(arm_profile());
    expect(game, 1, 0, "");
    expect(game, 3, SPI_WARNING_NO_SNAPSHOTS, "since it was opened 3 s ago");
    play(game, swing, 3, 8);
    expect(game, 8, 0, "");
    expect(game, 12, SPI_WARNING_NO_SNAPSHOTS, "for 4 s");
    game_end(game);
}

TEST(a_clock_that_stands_still_is_named) {
    test_game *game = game_with(arm_profile());
    for (int second = 0; second < 4; second++) {
        spi_world_begin_tick(game->world, second);
        game_pose(game, 0, second);
    }
    expect(game, 3, SPI_WARNING_NO_SNAPSHOTS, "the same time");
    game_end(game);
}

TEST(a_clock_in_milliseconds_is_named_and_a_few_hitches_are_not) {
    test_game *game = game_with(arm_profile());
    for (int frame = 0; frame < 300; frame++) {
        game_pose(game, frame * 16.0, frame % 50);
        expect(game, 0, frame < 7 ? 0 : SPI_WARNING_NO_SNAPSHOTS, "in seconds");
    }
    game_pose(game, 299 * 16.0 + 0.02, 50);
    expect(game, 0, 0, "");
    game_end(game);
}

static const struct {
    double days;
    double hertz;
    bool is_float;
    const char *words; /* NULL for no warning */
} CLOCKS[] = {{0.1, 60, true},
              {1, 60, true, "steps of 8 ms"},
              {4, 30, true, "steps of 31 ms"},
              {60, 60, true, "steps of 500 ms"},
              {60, 60, false},
              {2, 64, false}};

TEST_EACH(a_float_clock_is_named_once_it_is_too_coarse, SPI_COUNT(CLOCKS)) {
    test_game *game = game_with(arm_profile());
    for (int frame = 0; frame <= 300; frame++) {
        double time = CLOCKS[_i].days * 86400 + frame / CLOCKS[_i].hertz;
        game_pose(game, CLOCKS[_i].is_float ? (float)time : time, swing(time));
    }
    expect(game, 0, CLOCKS[_i].words ? SPI_WARNING_NO_SNAPSHOTS : 0, CLOCKS[_i].words);
    game_end(game);
}

TEST(frozen_bones_are_named_until_they_move) {
    test_game *game = game_with(arm_profile());
    play(game, still, 0, 1);
    expect(game, 1, 0, "");
    play(game, still, 1, 3);
    expect(game, 3, SPI_WARNING_FROZEN_BONES, "dedicated server");
    play(game, swing, 3, 4);
    expect(game, 4, 0, "");
    game_end(game);
}

TEST(a_refusal_is_news_until_the_session_has_gone_on_for_a_while) {
    test_game *game = game_with(arm_profile());
    game_run(game, (spi_command){SPI_COMMAND_CLIENT_REFUSAL,
                                 .client_refusal = {SP_MISSING_BONE, "lacks\nhand_rr"}});
    expect(game, 1, SPI_WARNING_REFUSALS, "lacks?hand_rr");
    play(game, swing, 1, 7);
    expect(game, 7, 0, "");
    ck_assert_int_eq(game_try(game, (spi_command){SPI_COMMAND_SNAPSHOT}), SP_LENGTH_MISMATCH);
    expect(game, 7, SPI_WARNING_REFUSALS, "positions");
    ck_assert_int_eq(game_try(game, (spi_command){SPI_COMMAND_CLIENT_REFUSAL}), SP_BAD_COMMAND);
    ck_assert_uint_eq(spi_world_find_session(game->world, 1)->vitals.refusals.count, 3);
    game_end(game);
}

TEST(a_world_keeps_the_refusal_that_caused_the_others) {
    test_game *game = game_with_options((spi_world_options){0});
    sp_profile bad = {.name = "hero", .height = -1};
    ck_assert_int_eq(spi_world_define_profile(game->world, &bad, &game->error), SP_BAD_PROFILE);
    ck_assert_int_eq(game_try_open(game, (spi_open){"hero"}), SP_NO_PROFILE);
    ck_assert_int_eq(game_try(game, start), SP_NO_SESSION);
    spi_world_vitals vitals = spi_world_get_vitals(game->world);
    ck_assert_uint_eq(vitals.refusals.count, 3);
    assert_contains(vitals.refusals.last->message, "height is -1");
    game_end(game);
}

TEST(boundaries_that_wait_are_named) {
    test_game *game = game_with(arm_profile());
    ck_assert_int_eq(game_try_open(game, (spi_open){"arm", .preview = true}), SP_OK);
    game_run(game, start);
    expect(game, 1, 0, "");
    expect(game, 5, SPI_WARNING_BOUNDARIES_WAITING, "1 boundary has waited for 5 s");
    game_end(game);
}

static const struct {
    uint32_t flag;
    const char *words;
} silencers[] = {
    {SP_PROFILE_DISABLE_SIGNALS, "disable_signals"},
    {SP_PROFILE_DISABLE_REGION_SIGNALS, "disable_region_signals"},
    {SP_PROFILE_ONLY_DURING_ACTION, "only_during_action"},
};

TEST_EACH(a_setting_that_silences_the_regions_is_named, SPI_COUNT(silencers)) {
    sp_profile profile = arm_profile();
    profile.flags = silencers[_i].flag;
    test_game *game = game_with(profile);
    if (profile.flags == SP_PROFILE_DISABLE_SIGNALS) {
        expect(game, 9, 0, ""); /* it may want only play rates */
        game_run(game, start);
    }
    expect(game, 0, SPI_WARNING_NOT_ANALYZED, silencers[_i].words);
    game_end(game);
}

static const struct {
    float height;
    float meters_per_unit;
    const char *words;
} misfits[] = {
    {0, 1, "component space"},
    {18000, 0, "height is 1.8e+04"},
    {180, 1, "is 180 m"},
};

TEST_EACH(a_height_or_unit_that_does_not_fit_is_named, SPI_COUNT(misfits)) {
    sp_profile profile = arm_profile();
    profile.height = misfits[_i].height;
    profile.meters_per_unit = misfits[_i].meters_per_unit;
    test_game *game = game_with(profile);
    game_pose(game, 0, 0);
    expect(game, 0, SPI_WARNING_WRONG_SIZE, misfits[_i].words);
    game_end(game);
}

TEST_EACH(a_body_that_stands_along_another_axis_is_named, 2) {
    static const char *const bones[] = {"pelvis", "head", "hand_l", "hand_r", "foot_l", "foot_r"};
    static const float y_up[] = {0, 95, 0, 0, 165, 0, 70, 140, 0, -70, 140, 0, 9, 8, 0, -9, 8, 0};
    test_game *game =
        game_with((sp_profile){.name = "p", _i ? SP_AXIS_Z : SP_AXIS_Y, .skeleton = bones, 6});
    game_snapshot(game, (spi_snapshot){0, bones, 6, y_up, 18});
    expect(game, 0, _i ? SPI_WARNING_WRONG_UP_AXIS : 0, "stands along Y");
    game_end(game);
}

TEST(a_rate_that_stays_at_its_clamp_is_named) {
    test_game *game = game_with((sp_profile){.name = "p", .min_rate = 0.2f});
    const float speeds[] = {0, 0, 0, 150, 9000, 9000, 9000, 150};
    for (int second = 0; second < 8; second++) {
        spi_world_begin_tick(game->world, second);
        game_run(game, (spi_command){SPI_COMMAND_LOCOMOTION, .locomotion = {speeds[second]}});
        expect(game, second, second == 6 ? SPI_WARNING_RATE_CLAMPED : 0, "now 9000");
    }
    game_end(game);
}
