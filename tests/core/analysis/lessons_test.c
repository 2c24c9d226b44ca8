/* The hits that a world learns, and what it makes of plays that are not whole. */
#include <math.h>

#include "core/analysis/lesson.h"
#include "tests/core/world_driver.h"

/* One play, ten seconds after the last. Zero is the default of each field. */
typedef struct take {
    motion *motion;         /* the punch, whose strike peaks at 1.025 s */
    double until;           /* seconds into the action; 2.5 */
    spi_boundary_kind last; /* SPI_MONTAGE_END; an action's makes it the explicit one */
    float position;
    float loop_length;
    double blends_out_at;
} take;

typedef struct told {
    size_t strikes;
    size_t hits;
    double peaks[8]; /* in seconds of the action */
    double opens[8];
    double closes[8];
} told;

static double start;
static take playing;

static double pose_at(double time) {
    double position = time - start + playing.position;
    return playing.motion(playing.loop_length > 0 ? fmod(position, playing.loop_length) : position);
}

static told perform(test_game *game, take t) {
    playing = t;
    playing.motion = t.motion ? t.motion : punch;
    double end = (start += 10) + (t.until > 0 ? t.until : 2.5) - t.position;
    bool is_explicit = t.last && t.last < SPI_MONTAGE_START;
    event_log_clear(&game->log);
    BOUNDARY(game, is_explicit ? SPI_START_ACTION : SPI_MONTAGE_START, "attack",
             .position = t.position, .loop_length = t.loop_length);
    game_play(game, pose_at, start, t.blends_out_at > 0 ? start + t.blends_out_at : end);
    if (t.blends_out_at > 0) {
        BOUNDARY(game, SPI_MONTAGE_BLEND_OUT);
        game_play(game, pose_at, start + t.blends_out_at, end);
    }
    BOUNDARY(game, t.last ? t.last : SPI_MONTAGE_END);
    game_pose(game, end, pose_at(end));
    told all = {0};
    for (const sp_event *event = game->log.events; event < game->log.events + game->log.count;
         event++) {
        if (event->kind == SP_EVENT_FORECAST && !event->forecast.withdrawn) {
            all.peaks[all.strikes++] = event->forecast.peak_time - start + t.position;
        } else if (event->kind == SP_EVENT_HIT_WINDOW) {
            double *time = event->hit_window.open ? &all.opens[all.hits] : &all.closes[all.hits++];
            *time = event->hit_window.time - start + t.position;
        }
    }
    return all;
}

#define PERFORM(game, ...) perform((game), (take){__VA_ARGS__})

/* Each peak is foretold, and lies in a hit of its own. */
static void expect_peaks(told all, size_t count, const double *peaks) {
    ck_assert_uint_eq(all.strikes, count);
    ck_assert_uint_eq(all.hits, count);
    for (size_t i = 0; i < count; i++) {
        assert_near(all.peaks[i], peaks[i], 0.02);
        ck_assert(all.opens[i] < peaks[i] && peaks[i] < all.closes[i] &&
                  all.closes[i] - all.opens[i] < 0.4);
    }
}

#define EXPECT(all, ...)                                                                           \
    expect_peaks((all), SPI_COUNT(((double[]){__VA_ARGS__})), (double[]){__VA_ARGS__})
#define EXPECT_SILENCE(all) expect_peaks((all), 0, NULL)

static double thrust(double t, double at, double distance) {
    return glide(t, at - 0.1, 0.2, distance) + glide(t, at + 0.1, 0.5, -distance);
}

static double combo(double t) {
    return thrust(t, 0.3, 50) + thrust(t, 1, 50) + thrust(t, 1.7, 70);
}

static double twice(double t) {
    return thrust(t, 0.3, 70) + thrust(t, 1.7, 70);
}

static double later_punch(double t) {
    return punch(t - 0.3);
}

TEST(an_attack_has_its_hit_from_the_second_play_on) {
    test_game *game = game_with(arm_profile());
    EXPECT_SILENCE(PERFORM(game, punch));
    EXPECT(PERFORM(game, punch), 1.025);
    game_end(game);
}

/* It eases back to the guard. */
static double feint(double t) {
    return glide(t, 0.5, 0.4, -35) + glide(t, 0.9, 0.3, 35);
}

static const take PARTS[] = {
    {feint, 1.25, SPI_MONTAGE_INTERRUPTED},
    {.until = 0.85, SPI_MONTAGE_INTERRUPTED},
    {.until = 0.85, SPI_CANCEL_ACTION},
    {.position = 1.15f},
};

TEST_EACH(a_feint_or_a_recovery_teaches_no_strike_and_no_hit, SPI_COUNT(PARTS)) {
    test_game *game = game_with(arm_profile());
    perform(game, PARTS[_i]);
    EXPECT_SILENCE(PERFORM(game, punch));
    EXPECT(PERFORM(game, punch), 1.025);
    perform(game, PARTS[_i]);
    EXPECT(PERFORM(game, punch), 1.025);
    game_end(game);
}

TEST(a_feint_that_is_blended_out_and_ended_teaches_no_hit) {
    test_game *game = game_with(arm_profile());
    PERFORM(game, feint, 1.25, .blends_out_at = 0.9);
    ck_assert_uint_eq(PERFORM(game, punch).hits, 0);
    EXPECT(PERFORM(game, punch), 1.025);
    game_end(game);
}

TEST(an_odd_first_play_misleads_only_the_second) {
    test_game *game = game_with(arm_profile());
    PERFORM(game, combo);
    PERFORM(game, twice);
    ck_assert_uint_eq(PERFORM(game, twice).hits, 2);
    game_end(game);
}

TEST(a_combo_that_is_cut_short_teaches_its_first_hit_and_a_whole_one_the_lighter_and_heavier_rest) {
    test_game *game = game_with(arm_profile());
    PERFORM(game, combo, 0.6, SPI_MONTAGE_INTERRUPTED);
    EXPECT(PERFORM(game, combo), 0.3);
    EXPECT(PERFORM(game, combo), 0.3, 1, 1.7);
    game_end(game);
}

static double wind_up(double t) {
    return punch(fmin(t, 0.9));
}

TEST(a_slow_move_that_is_always_cut_short_at_rest_is_believed_the_third_time) {
    test_game *game = game_with(arm_profile());
    for (int play = 0; play < 3; play++) {
        EXPECT_SILENCE(PERFORM(game, wind_up, .last = SPI_MONTAGE_INTERRUPTED));
    }
    ck_assert_uint_eq(PERFORM(game, wind_up).strikes, 1);
    game_end(game);
}

TEST(an_action_that_the_game_always_starts_part_way_in_is_learned) {
    test_game *game = game_with(arm_profile());
    PERFORM(game, .position = 1.15f);
    ck_assert_uint_eq(PERFORM(game, .position = 1.15f).strikes, 0);
    ck_assert_uint_eq(PERFORM(game, .position = 1.15f).strikes, 1);
    game_end(game);
}

TEST_EACH(a_second_hit_after_a_pause_is_learned_whether_or_not_the_action_is_ended, 2) {
    test_game *game = game_with(arm_profile());
    spi_boundary_kind last = _i ? SPI_END_ACTION : SPI_CANCEL_ACTION;
    PERFORM(game, twice, .last = last);
    EXPECT(PERFORM(game, twice, .last = last), 0.3, 1.7);
    game_end(game);
}

TEST(a_loop_learns_from_its_first_lap) {
    test_game *game = game_with(arm_profile());
    EXPECT(PERFORM(game, .until = 5.9, .loop_length = 2), 3.025, 5.025);
    game_end(game);
}

TEST(a_changed_animation_has_its_hit_learned_anew) {
    test_game *game = game_with(arm_profile());
    for (int i = 0; i < 6; i++) {
        PERFORM(game, i < 3 ? punch : later_punch);
    }
    EXPECT(PERFORM(game, later_punch), 1.325);
    game_end(game);
}

static test_game *game_pinning(sp_pinned_action action) {
    sp_profile profile = arm_profile();
    profile.actions = &action;
    profile.action_count = 1;
    return game_with(profile);
}

TEST(an_action_with_only_strikes_keeps_them_and_learns_its_hits) {
    const sp_strike strike = {0, "arm", 0.9f, 1.04f, 1.1f, 4};
    test_game *game = game_pinning((sp_pinned_action){0, 1, &strike, "attack"});
    ck_assert_uint_eq(PERFORM(game, punch).hits, 0);
    told second = PERFORM(game, punch);
    EXPECT(second, 1.04);
    assert_near(second.peaks[0], 1.04, 1e-6);
    game_end(game);
}

TEST(an_action_with_only_hits_keeps_them_and_learns_its_strikes) {
    const sp_hit hit = {0, 4, "arm", 0.9f, 1.05f};
    test_game *game = game_pinning((sp_pinned_action){.context = "attack", &hit, 1});
    ck_assert_uint_eq(PERFORM(game, punch).strikes, 0);
    told second = PERFORM(game, punch);
    EXPECT(second, 1.025);
    assert_near(second.closes[0], 1.05, 1e-6);
    game_end(game);
}

TEST(an_action_that_is_marked_no_attack_never_learns_a_hit) {
    test_game *game =
        game_pinning((sp_pinned_action){.context = "attack", .flags = SP_PINNED_NO_ATTACK});
    PERFORM(game, punch);
    EXPECT_SILENCE(PERFORM(game, punch));
    game_end(game);
}

TEST_EACH(
    characters_that_are_culled_or_paused_in_their_first_play_do_not_keep_another_from_teaching, 2) {
    test_game *game = game_with(arm_profile());
    for (game->character = 2; game->character < 20; game->character++) {
        ck_assert_int_eq(game_try_open(game, (spi_open){"arm"}), SP_OK);
        BOUNDARY(game, SPI_MONTAGE_START, "attack");
        game_pose(game, start, 0);
        BOUNDARY(game, SPI_RATE_CHANGE, .play_rate = 0);
        game_play(game, still, start, start + 10 * _i);
    }
    game->character = 1;
    PERFORM(game, punch);
    EXPECT(PERFORM(game, punch), 1.025);
    game_end(game);
}

TEST(of_a_crowd_that_plays_a_well_known_action_at_once_one_is_studied_and_all_have_its_hit) {
    test_game *game = game_with(arm_profile());
    for (int play = 0; play < 16; play++) {
        PERFORM(game, punch);
    }
    for (game->character = 2; game->character < 10; game->character++) {
        ck_assert_int_eq(game_try_open(game, (spi_open){"arm"}), SP_OK);
        start = 1000;
        EXPECT(PERFORM(game, punch), 1.025);
    }
    ck_assert_uint_eq(spi_world_next_action(game->world, &(size_t){0})->plays, 17);
    game_end(game);
}

TEST(a_lesson_teaches_another_world_unless_it_does_not_fit) {
    test_game *first = game_with(arm_profile());
    PERFORM(first, combo);
    size_t cursor = 0;
    const spi_learned_action *learned = spi_world_next_action(first->world, &cursor);
    spi_lesson lesson = spi_lesson_of(learned);
    spi_action_spec_room room;
    spi_lesson_spec spec = spi_lesson_to_spec(&lesson, &learned->profile->spec, &room);

    test_game *second = game_with(arm_profile());
    spi_command teach = {SPI_COMMAND_LESSON, .lesson = &spec};
    game_run(second, teach);
    EXPECT(PERFORM(second, combo), 0.3, 1, 1.7);
    room.hits[0].region = "tail";
    ck_assert_int_eq(game_try(second, teach), SP_BAD_COMMAND);
    assert_contains(second->error.message, "hits[0]: its region is \"tail\"");
    spec.profile = "dragon";
    ck_assert_int_eq(game_try(second, teach), SP_NO_PROFILE);
    game_end(second);
    game_end(first);
}
