/* Footfalls and the measured rate, on made-up gaits. */
#include <fenv.h>
#include <float.h>
#include <math.h>

#include "tests/core/walker.h"

#define assert_measures(walker, wanted)                                                            \
    assert_near(walker_ask(walker).ground_speed, (wanted), 0.02 * (wanted))

/* It has walked for long enough to be sure of its speed. */
static test_walker seasoned_walker(void) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker_play(&walker, 4.05);
    assert_measures(&walker, WALK.speed);
    return walker;
}

static void take_gait(test_walker *walker, test_gait gait) {
    walker->gait = gait;
    walker->speed = gait.speed * walker->scale * walker->rate;
}

static size_t count_footfalls(test_walker *walker, double seconds) {
    event_log_clear(&walker->game->log);
    walker_play(walker, seconds);
    size_t count = 0;
    for (size_t i = 0; i < walker->game->log.count; i++) {
        count += walker->game->log.events[i].kind == SP_EVENT_FOOTFALL;
    }
    return count;
}

/* Seconds from the true moment, for a walker that has kept one gait at rate 1. */
static double timing_error(const test_walker *walker, const sp_footfall *footfall) {
    double due = (double)walker_leg(footfall) / walker->legs + !footfall->down * walker->gait.duty;
    return remainder(footfall->time / walker->gait.period - due, 1) * walker->gait.period;
}

TEST_EACH(each_landing_and_lift_off_is_reported_on_time_for_any_legs_and_footstrike, 12) {
    test_walker walker = walker_with(2 + 2 * (uint32_t)(_i % 3), SP_AXIS_Z);
    take_gait(&walker, _i / 3 % 2 ? RUN : WALK);
    walker.gait.forefoot = _i >= 6;
    walker_play(&walker, 2 * walker.gait.period);
    ck_assert_uint_eq(count_footfalls(&walker, 5 * walker.gait.period), (size_t)10 * walker.legs);
    for (size_t i = 0; i < walker.game->log.count; i++) {
        const sp_footfall *footfall = &walker.game->log.events[i].footfall;
        assert_near(timing_error(&walker, footfall), 0, footfall->down ? 0.025 : 0.03);
        ck_assert_double_le(footfall->detected_at - footfall->time,
                            footfall->down ? 1.01 / 60 : 0.1);
        ck_assert_int_eq(footfall->kind, footfall->down ? SP_FOOTFALL_STEP : SP_FOOTFALL_LIFT);
    }
    assert_measures(&walker, walker.gait.speed);
    game_end(walker.game);
}

TEST_EACH(a_footfall_is_where_its_foot_is_in_the_world_also_when_mirrored_or_far_off, 12) {
    test_walker walker = walker_with(2 + 2 * (uint32_t)(_i % 3), SP_AXIS_Z);
    const double start = _i >= 6 ? 1e9 : 0;
    walker.mirrored = _i % 2;
    walker.origin[0] = walker.origin[1] = walker.origin[2] = start;
    walker.scale = 3;
    take_gait(&walker, WALK);
    walker_play(&walker, 2);
    ck_assert_uint_eq(count_footfalls(&walker, 2), (size_t)4 * walker.legs);
    for (size_t i = 0; i < walker.game->log.count; i++) {
        const sp_footfall *footfall = &walker.game->log.events[i].footfall;
        float heel[3];
        float toe[3];
        walker_place(&walker, walker_leg(footfall), false, footfall->time, heel);
        walker_place(&walker, walker_leg(footfall), true, footfall->time, toe);
        const float *place = footfall->down ? heel : toe;
        double ahead = walker.speed * footfall->time + 3.0 * place[0];
        assert_near(footfall->position[0] - start, walker.mirrored ? -ahead : ahead, 2);
        assert_near(footfall->position[1] - start, 3.0 * place[1], 2);
        assert_near(footfall->position[2] - start, 3.0 * place[2], 2);
    }
    assert_near(walker_ask(&walker).slide, 0, 0.02 * walker.speed);
    game_end(walker.game);
}

TEST(sparse_poses_leave_footprints_where_the_feet_were) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker.refresh = 4;
    walker_play(&walker, 2);
    ck_assert_uint_eq(count_footfalls(&walker, 3), 12);
    for (size_t i = 0; i < walker.game->log.count; i++) {
        const sp_footfall *footfall = &walker.game->log.events[i].footfall;
        float place[3];
        walker_place(&walker, walker_leg(footfall), !footfall->down, footfall->time, place);
        assert_near(footfall->position[0], walker.speed * footfall->time + place[0], 2.5);
    }
    game_end(walker.game);
}

static const struct {
    double scale;
    double rate; /* that fits */
    double hertz;
    double heading;
    sp_axis up;
    long refresh;
} settings[] = {
    {1, 1, 60, 0, SP_AXIS_Z, 1},      {0.5, 1.6, 60, 0, SP_AXIS_Z, 1},
    {10, 0.4, 60, 0, SP_AXIS_Z, 1},   {1, 2.5, 120, 0, SP_AXIS_Z, 1},
    {1, 0.8, 20, 0, SP_AXIS_Z, 1},    {2, 1, 240, 0, SP_AXIS_Z, 1},
    {1, 1.2, 60, M_PI, SP_AXIS_Z, 1}, {1, 1.2, 30, M_PI / 2, SP_AXIS_Y, 1},
    {4, 0.7, 60, -2.2, SP_AXIS_X, 1}, {1, 0.8, 60, 0, SP_AXIS_Z, 3},
};

TEST_EACH(a_game_that_plays_the_measured_rate_comes_to_the_one_that_fits, 2 * SPI_COUNT(settings)) {
    test_walker walker = walker_with(2, settings[_i / 2].up);
    walker.scale = settings[_i / 2].scale;
    walker.rate = settings[_i / 2].rate;
    walker.hertz = settings[_i / 2].hertz;
    walker.heading = settings[_i / 2].heading;
    walker.refresh = settings[_i / 2].refresh;
    take_gait(&walker, _i % 2 ? RUN : WALK);
    walker.rate = 1;
    while (walker.strides < 6) {
        walker_play(&walker, 0.1);
        walker.rate = walker_ask(&walker).rate;
    }
    sp_play_rate answer = walker_ask(&walker);
    ck_assert_int_eq(answer.source, SP_RATE_MODE_MEASURED);
    assert_near(answer.rate / settings[_i / 2].rate, 1, 0.03);
    assert_near(answer.slide, 0, 0.04 * walker.speed);
    game_end(walker.game);
}

TEST_EACH(a_change_of_gait_is_followed_within_two_strides, 8) {
    const test_gait gaits[] = {WALK, RUN};
    test_walker walker = walker_with(2, SP_AXIS_Z);
    take_gait(&walker, gaits[_i % 2]);
    walker_play(&walker, (6 + 0.125 * _i) * walker.gait.period);
    take_gait(&walker, gaits[1 - _i % 2]);
    walker_play(&walker, 2 * walker.gait.period);
    assert_near(walker_ask(&walker).ground_speed / walker.gait.speed, 1, 0.05);
    game_end(walker.game);
}

/* The measurement must hold at every moment, and not only come back. */
static void play_unspoilt(test_walker *walker, double seconds) {
    for (long i = lround(seconds * 20); i > 0; i--) {
        walker_play(walker, 0.05);
        assert_measures(walker, WALK.speed);
    }
}

static void walk_on(test_walker *walker) {
    walker->raised = 0;
    take_gait(walker, WALK);
    play_unspoilt(walker, 4);
    ck_assert_uint_eq(count_footfalls(walker, 2), 8);
    game_end(walker->game);
}

TEST(standing_spoils_no_measurement) {
    test_walker walker = seasoned_walker();
    walker.gait.period = 1e9; /* the pose freezes with both feet down */
    walker.gait.speed = WALK.speed / walker.gait.period;
    walker.speed = 0;
    play_unspoilt(&walker, 1);
    ck_assert_uint_eq(count_footfalls(&walker, 5), 0);
    walk_on(&walker);
}

TEST(turning_on_the_spot_spoils_no_measurement) {
    test_walker walker = seasoned_walker();
    walker.gait.speed = 45;
    walker.speed = 0;
    for (int i = 0; i < 80; i++) {
        walker.heading += M_PI / 40;
        play_unspoilt(&walker, 0.05);
    }
    walk_on(&walker);
}

TEST_EACH(a_jump_spoils_no_measurement, 5) {
    test_walker walker = seasoned_walker();
    walker_play(&walker, 0.2 * _i);
    walker.gait.speed = 60; /* the legs paddle in the air */
    for (int i = 1; i <= 42; i++) {
        walker.raised = 60 * sin(M_PI * i / 42);
        walker_play(&walker, 1.0 / 60);
        assert_measures(&walker, WALK.speed);
    }
    walk_on(&walker);
}

TEST_EACH(a_scale_that_changes_mid_stride_changes_the_rate_and_not_the_measurement, 2) {
    test_walker walker = seasoned_walker();
    walker_play(&walker, 0.25);
    walker.scale = _i ? 4 : 0.5;
    walker_play(&walker, 0.05);
    assert_near(walker_ask(&walker).rate * walker.scale, 1, 0.02);
    walk_on(&walker);
}

TEST_EACH(a_teleport_spoils_no_measurement_and_no_slide, 2) {
    test_walker walker = seasoned_walker();
    walker_play(&walker, 0.25);
    if (_i) {
        BOUNDARY(walker.game, SPI_TELEPORT);
    }
    walker.origin[0] += _i ? 50 : 1e5;
    for (int i = 0; i < 20; i++) {
        walker_play(&walker, 0.05);
        assert_near(walker_ask(&walker).slide, 0, 5);
    }
    walk_on(&walker);
}

TEST_EACH(a_glitch_below_the_floor_does_not_stick, 4) {
    static const double depths[] = {5, 30, 1000, FLT_MAX};
    test_walker walker = seasoned_walker();
    walker.raised = -depths[_i];
    walker_play(&walker, 1.0 / 60);
    walker.raised = 0;
    walk_on(&walker);
}

TEST(without_an_applied_rate_there_are_footfalls_but_no_measurement) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker.hides_rate = true;
    walker_play(&walker, 2);
    ck_assert_uint_eq(count_footfalls(&walker, 3), 12);
    sp_play_rate answer = walker_ask(&walker);
    ck_assert_int_eq(answer.source, SP_RATE_MODE_SCALE_CORRECTED);
    ck_assert(answer.ground_speed == 0 && answer.confidence == 0);
    game_end(walker.game);
}

TEST(the_answer_is_the_default_until_a_stance_is_over) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker.strides = 0.2; /* the first lift-off is 0.4 s away */
    walker_play(&walker, 0.35);
    sp_play_rate answer = walker_ask(&walker);
    ck_assert_int_eq(answer.source, SP_RATE_MODE_SCALE_CORRECTED);
    assert_near(answer.rate, WALK.speed / 150, 1e-6);
    ck_assert(!answer.has_slide);
    walker_play(&walker, 0.15);
    ck_assert_int_eq(walker_ask(&walker).source, SP_RATE_MODE_MEASURED);
    game_end(walker.game);
}

TEST_EACH(slide_is_positive_when_the_body_outruns_its_feet, 4) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    double excess = _i % 2 ? 90 : -90;
    walker.scale = 2;
    walker.heading = _i < 2 ? 0 : 2.5;
    walker.speed = 2 * WALK.speed + excess;
    walker_play(&walker, 3);
    sp_play_rate measured = walker_ask(&walker);
    ck_assert(measured.has_slide);
    assert_near(measured.slide, excess, 4);
    game_end(walker.game);
}

TEST(confidence_grows_with_steady_strides_and_falls_with_uneven_ones) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker.strides = 0.2;
    walker_play(&walker, 0.6); /* one stance of one foot */
    assert_near(walker_ask(&walker).confidence, 0.25, 0.01);
    walker_play(&walker, 5.2);
    assert_near(walker_ask(&walker).confidence, 1, 0.05);
    for (int i = 0; i < 6; i++) {
        walker.gait.speed = i % 2 ? 190 : 100;
        walker_play(&walker, 1);
    }
    ck_assert_float_lt(walker_ask(&walker).confidence, 0.6f);
    game_end(walker.game);
}

TEST(a_reset_drops_the_measurement) {
    test_walker walker = seasoned_walker();
    game_run(walker.game, (spi_command){SPI_COMMAND_RESET});
    sp_play_rate answer = walker_ask(&walker);
    ck_assert_int_eq(answer.source, SP_RATE_MODE_SCALE_CORRECTED);
    ck_assert(answer.ground_speed == 0 && !answer.has_slide);
    walker.time = 0;
    take_gait(&walker, RUN);
    walker_play(&walker, 2);
    assert_measures(&walker, RUN.speed);
    game_end(walker.game);
}

/* Some processors are a hundred times slower on subnormal numbers, and idle characters are many. */
TEST_EACH(nothing_underflows_in_a_character_that_has_long_stood_still, 2) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker.hertz = _i ? 144 : 60;
    walker_play(&walker, 2);
    walker.speed = 0;
    walker.rate = 0;
    walker_play(&walker, 30);
    feclearexcept(FE_UNDERFLOW);
    walker_play(&walker, 0.1);
    ck_assert(!fetestexcept(FE_UNDERFLOW));
    game_end(walker.game);
}
