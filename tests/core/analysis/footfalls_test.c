/* Footfalls off the steady, level walk: which make a sound, and what sound. */
#include <math.h>

#include "tests/core/walker.h"

#define GRAVITY 981.0

typedef struct landings {
    size_t count;
    sp_footfall first;
    sp_footfall last;
    double worst_error; /* seconds from the moment at which the walker's phase has that foot land */
} landings;

static landings count_landings(const test_walker *walker, double phase) {
    landings found = {0};
    for (size_t i = 0; i < walker->game->log.count; i++) {
        const sp_event *event = &walker->game->log.events[i];
        if (event->kind == SP_EVENT_FOOTFALL && event->footfall.down) {
            found.last = event->footfall;
            found.first = found.count++ == 0 ? found.last : found.first;
            double strides = walker->strides -
                             (walker->time - found.last.time) * walker->rate / walker->gait.period;
            double error = remainder(strides - phase - walker_leg(&found.last) / 2.0, 1);
            found.worst_error = fmax(found.worst_error, fabs(error) * walker->gait.period);
        }
    }
    return found;
}

static landings play(test_walker *walker, double seconds) {
    event_log_clear(&walker->game->log);
    walker_play(walker, seconds);
    return count_landings(walker, walker->rate < 0 ? walker->gait.duty : 0);
}

static test_walker seasoned_walker(void) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker_play(&walker, 3.25);
    return walker;
}

static void assert_walks(test_walker *walker) {
    landings found = play(walker, 3);
    ck_assert_uint_eq(found.count, 6);
    ck_assert_double_lt(found.worst_error, 0.04);
    game_end(walker->game);
}

/* One foot on its own path, beside one that stands. */
static landings move_one_foot(double (*lift)(double), double (*slide)(double)) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    for (int frame = 0; frame < 150; frame++) {
        double share = fmin(fmax((frame - 60) / 24.0, 0), 1);
        float ahead = (float)slide(share);
        float up = (float)lift(share);
        float bones[] = {ahead, -10, 8 + up, ahead + 18, -10, 2 + up,
                         0,     10,  8,      18,         10,  2 + 1e-4f * (float)frame};
        game_snapshot(walker.game,
                      (spi_snapshot){frame / 60.0, .positions = bones, SPI_COUNT(bones)});
    }
    landings found = count_landings(&walker, 0);
    game_end(walker.game);
    return found;
}

TEST_EACH(a_slope_has_each_step_whether_or_not_the_clip_climbs_it, 8) {
    test_walker walker = seasoned_walker();
    walker.grade = (_i % 2 ? 1 : -1) * (_i / 2 % 2 ? 0.6 : 0.2);
    walker.climbs = _i >= 4;
    walker_play(&walker, 2);
    landings found = play(&walker, 3);
    ck_assert_uint_eq(found.count, 6);
    ck_assert_double_lt(found.worst_error, 0.04);
    walker.grade = 0;
    walker_play(&walker, 2);
    assert_walks(&walker);
}

TEST_EACH(a_change_of_direction_loses_and_adds_no_step, 10) {
    test_walker walker = seasoned_walker();
    walker_play(&walker, 0.1 * (_i % 5));
    event_log_clear(&walker.game->log);
    for (int frame = 0; frame < 180; frame++) {
        double share = fmin(frame / 12.0, 1);
        if (_i < 5) {
            walker.heading = share * M_PI / 2;
        } else {
            walker.speed = walker.gait.speed = WALK.speed * (1 - 2 * share);
        }
        walker_play(&walker, 1.0 / 60);
    }
    ck_assert_uint_eq(count_landings(&walker, 0).count, 6);
    game_end(walker.game);
}

TEST_EACH(a_walk_that_was_keyed_higher_has_its_steps_from_the_second_stride, 3) {
    test_walker walker = seasoned_walker();
    walker.raised = 3 + 4 * _i;
    walker_play(&walker, 1);
    assert_walks(&walker);
}

TEST(a_walk_played_backwards_lands_where_it_lifted_and_has_its_speed) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker.rate = -1;
    walker.speed = -WALK.speed;
    walker_play(&walker, 2.25);
    assert_near(walker_ask(&walker).ground_speed, WALK.speed, 4);
    assert_walks(&walker);
}

TEST(kicking_far_above_the_floor_makes_no_step_however_long_it_lasts) {
    test_walker walker = seasoned_walker();
    walker.raised = 60;
    walker.gait = (test_gait){10, 0.8, 0.01};
    ck_assert_uint_eq(play(&walker, 150).count, 0);
    walker.raised = 0;
    walker.gait = WALK;
    walker_play(&walker, 1.25 - fmod(walker.strides, 0.5));
    assert_walks(&walker);
}

TEST_EACH(a_character_that_runs_off_a_ledge_makes_no_step_until_it_lands, 2) {
    test_walker walker = seasoned_walker();
    walker.footing = _i ? SP_FOOTING_AIR : SP_FOOTING_UNKNOWN;
    event_log_clear(&walker.game->log);
    for (int frame = 0; frame < 90; frame++) {
        walker.origin[2] -= _i ? 0 : fmin(GRAVITY * frame / 60, 1200) / 60;
        walker_play(&walker, 1.0 / 60);
    }
    ck_assert_uint_eq(count_landings(&walker, 0).count, 0);
    walker.footing = SP_FOOTING_UNKNOWN;
    landings found = play(&walker, 1);
    ck_assert_int_eq(found.first.kind, SP_FOOTFALL_LANDING);
    ck_assert_int_eq(found.last.kind, SP_FOOTFALL_STEP);
    ck_assert(_i || found.first.strength > 1200 / HEIGHT);
    assert_walks(&walker);
}

TEST(a_character_that_the_game_has_on_the_ground_steps_in_a_falling_lift) {
    test_walker walker = seasoned_walker();
    walker.footing = SP_FOOTING_GROUND;
    event_log_clear(&walker.game->log);
    for (int frame = 0; frame < 60; frame++) {
        walker.origin[2] -= GRAVITY * frame / 3600;
        walker_play(&walker, 1.0 / 60);
    }
    ck_assert_uint_eq(count_landings(&walker, 0).count, 2);
    game_end(walker.game);
}

TEST(a_state_transition_in_the_air_is_no_landing) {
    test_walker walker = seasoned_walker();
    event_log_clear(&walker.game->log);
    for (int frame = 0; frame < 60; frame++) {
        if (frame % 7 == 6) {
            BOUNDARY(walker.game, SPI_STATE_TRANSITION);
        }
        walker.origin[2] -= GRAVITY * frame / 3600;
        walker_play(&walker, 1.0 / 60);
    }
    ck_assert_uint_eq(count_landings(&walker, 0).count, 0);
    game_end(walker.game);
}

TEST_EACH(a_flicker_of_the_footing_or_a_bumpy_road_changes_no_step, 2) {
    test_walker walker = seasoned_walker();
    event_log_clear(&walker.game->log);
    for (int frame = 0; frame < 180; frame++) {
        walker.footing = _i && frame % 17 == 5 ? SP_FOOTING_AIR : SP_FOOTING_UNKNOWN;
        walker.origin[2] = _i ? 0 : 2 * (1 - cos(frame * M_PI / 10));
        walker_play(&walker, 1.0 / 60);
        ck_assert_int_ne(count_landings(&walker, 0).last.kind, SP_FOOTFALL_LANDING);
    }
    ck_assert_uint_eq(count_landings(&walker, 0).count, 6);
    game_end(walker.game);
}

TEST_EACH(a_paused_stride_makes_no_step, 5) {
    test_walker walker = seasoned_walker();
    walker_play(&walker, 0.05 * _i);
    walker_ask(&walker);
    walker.rate = walker.speed = 0;
    ck_assert_uint_eq(play(&walker, 5).count, 0);
    game_end(walker.game);
}

TEST(a_run_with_brief_contacts_finds_its_floor_again_after_a_pose_below_it) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker.gait = (test_gait){600, 0.5, 0.03};
    walker.speed = 600;
    walker_play(&walker, 2.1);
    walker.raised = -25;
    walker_play(&walker, 0.5);
    walker.raised = 0;
    walker_play(&walker, 3.5);
    ck_assert_uint_eq(play(&walker, 2).count, 8);
    game_end(walker.game);
}

static double level(double share) {
    return 0 * share;
}

static double lunge(double share) {
    return 60 * sin(M_PI * share);
}

static double low_arc(double share) {
    return 5 * sin(M_PI * share);
}

static double high_arc(double share) {
    return 30 * sin(M_PI * share);
}

static double bounce(double share) {
    return share < 0.6 ? high_arc(share / 0.6) : low_arc((share - 0.6) / 0.4);
}

TEST(a_foot_that_slides_without_lifting_does_not_land) {
    ck_assert_uint_eq(move_one_foot(level, lunge).count, 0);
}

TEST(a_foot_that_bounces_lands_once) {
    landings found = move_one_foot(bounce, level);
    ck_assert_uint_eq(found.count, 1);
    assert_near(found.first.time, 1.24, 0.02);
}

TEST(a_low_step_is_a_shuffle_and_a_high_one_is_harder) {
    sp_footfall low = move_one_foot(low_arc, level).first;
    sp_footfall high = move_one_foot(high_arc, level).first;
    ck_assert(low.kind == SP_FOOTFALL_SHUFFLE && high.kind == SP_FOOTFALL_STEP);
    assert_near(high.strength, 30 * M_PI / 0.4 / HEIGHT, 0.1);
    ck_assert_float_lt(low.strength, high.strength / 4);
}

TEST(feet_that_jump_apart_land_together) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    for (int frame = 0; frame < 200; frame++) {
        double share = fmin(fmod(frame / 40.0, 1) * 1.5, 1);
        float aside = (float)(10 + 30 * (frame / 40 % 2 ? 1 - share : share));
        float up = (float)(0.5 * high_arc(share));
        float bones[] = {0, -aside, 8 + up, 18, -aside, 2 + up,
                         0, aside,  8 + up, 18, aside,  2 + up};
        game_snapshot(walker.game,
                      (spi_snapshot){frame / 60.0, .positions = bones, SPI_COUNT(bones)});
        landings found = count_landings(&walker, 0);
        ck_assert(found.count == 0 || (found.count == 2 && found.last.kind == SP_FOOTFALL_LANDING));
        assert_near(found.first.time, found.last.time, 1e-6);
        event_log_clear(&walker.game->log);
    }
    ck_assert_uint_ge(walker.game->log.counts[SP_EVENT_FOOTFALL], 18);
    game_end(walker.game);
}

TEST_EACH(the_first_landing_is_told_wherever_in_its_stride_a_clip_begins, 16) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker.gait = _i % 2 ? RUN : WALK;
    walker.speed = walker.gait.speed;
    walker.strides = 0.05 + 0.025 * _i;
    landings found = play(&walker, (0.75 - walker.strides) * walker.gait.period);
    ck_assert_uint_eq(found.count, 1);
    ck_assert_double_lt(found.worst_error, 0.05);
    game_end(walker.game);
}
