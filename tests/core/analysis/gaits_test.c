/* The ground speed that is remembered for each way of moving, and passed on to new characters. */
#include <math.h>

#include "tests/core/walker.h"

#define assert_measures(walker, wanted)                                                            \
    assert_near(walker_ask(walker).ground_speed, (wanted), 0.03 * (wanted))

/* It asks in every frame, as a game does. */
static void move(test_walker *walker, test_gait gait, double seconds) {
    walker->gait = gait;
    walker->speed = gait.speed;
    for (long left = lround(seconds * walker->hertz); left > 0; left--) {
        walker_ask(walker);
        walker_play(walker, 1 / walker->hertz);
    }
}

static test_walker walker_that_has_run(void) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    move(&walker, WALK, 3);
    walker.named_gait = 2;
    move(&walker, RUN, 3);
    return walker;
}

static void open_another(test_walker *walker) {
    walker->game->character++;
    ck_assert_int_eq(game_try_open(walker->game, (spi_open){"walker"}), SP_OK);
}

TEST(a_gait_that_comes_back_is_right_at_once_and_so_is_a_blend_of_two) {
    test_walker walker = walker_that_has_run();
    for (int step = 4; step >= 0; step--) {
        walker.named_gait = 1 + step / 4.0;
        assert_measures(&walker, WALK.speed + (RUN.speed - WALK.speed) * step / 4);
    }
    game_end(walker.game);
}

TEST(a_gait_that_was_never_seen_starts_from_the_profiles_proportions) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    move(&walker, WALK, 3);
    float sure = walker_ask(&walker).confidence;
    walker.named_gait = 3;
    assert_measures(&walker, WALK.speed * 600 / 150);
    ck_assert_float_lt(walker_ask(&walker).confidence, sure / 2);
    game_end(walker.game);
}

TEST_EACH(a_crouch_and_a_direction_each_have_their_own_speed, 3) {
    const test_gait slow = {70, 1, 0.6};
    test_walker walker = walker_with(2, SP_AXIS_Z);
    for (int turn = 0; turn < 4; turn++) {
        walker.crouch = turn % 2 && _i == 0;
        walker.heading = turn % 2 * _i * M_PI / 2;
        move(&walker, turn % 2 ? slow : WALK, turn < 2 ? 4 : 2.0 / 60);
        assert_measures(&walker, turn % 2 ? slow.speed : WALK.speed);
    }
    game_end(walker.game);
}

TEST(more_ways_of_moving_than_are_kept_do_not_push_out_the_usual_one) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    move(&walker, WALK, 8);
    for (int i = 1; i <= 24; i++) {
        walker.named_gait = 1.5 + i % 4 / 2.0;
        walker.heading = i;
        move(&walker, RUN, 1.4);
    }
    walker.named_gait = 1;
    walker.heading = 0;
    move(&walker, WALK, 2.0 / 60);
    assert_measures(&walker, WALK.speed);
    game_end(walker.game);
}

TEST(a_body_that_is_stretched_along_its_travel_covers_more_ground) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker.stretch = 1;
    move(&walker, WALK, 3);
    assert_near(walker_ask(&walker).rate, 0.5, 0.01);
    game_end(walker.game);
}

TEST(stances_before_the_first_request_count_for_the_gait_that_it_names) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker_play(&walker, 3);
    walker.named_gait = 2;
    assert_measures(&walker, WALK.speed);
    game_end(walker.game);
}

TEST(a_new_character_starts_from_the_others_and_then_its_own_feet_win) {
    test_walker walker = walker_that_has_run();
    open_another(&walker);
    walker.named_gait = 1;
    ck_assert_int_eq(walker_ask(&walker).source, SP_RATE_MODE_MEASURED);
    assert_measures(&walker, WALK.speed);
    ck_assert_float_le(walker_ask(&walker).confidence, 0.25f);
    move(&walker, (test_gait){90, 1, 0.6}, 2);
    assert_measures(&walker, 90);
    walker.game->character = 1;
    assert_measures(&walker, WALK.speed);
    game_end(walker.game);
}

TEST(a_character_that_is_open_is_not_changed_by_what_others_measure) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    open_another(&walker);
    move(&walker, WALK, 3);
    walker.game->character = 1;
    ck_assert_float_eq(walker_ask(&walker).ground_speed, 0);
    game_end(walker.game);
}

TEST_EACH(a_profile_is_measured_unless_it_gives_something_of_a_formula, 5) {
    const sp_curve_key key = {0, 1};
    const sp_profile specs[] = {{.max_rate = 5},
                                {.run_speed = 300},
                                {.crouch_stride = {&key, 1}},
                                {.flags = SP_PROFILE_ALS_CURVES},
                                {.rate_mode = SP_RATE_MODE_ALS}};
    sp_profile spec = specs[_i];
    spec.name = "p";
    spi_profile *profile = NULL;
    ck_assert_int_eq(spi_profile_create(&spec, NULL, &profile, NULL), SP_OK);
    ck_assert_int_eq(profile->locomotion.mode, _i == 0 ? SP_RATE_MODE_MEASURED : spec.rate_mode);
    spi_profile_release(profile);
}
