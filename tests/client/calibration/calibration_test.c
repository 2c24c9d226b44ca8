#include "client/calibration/calibration.h"

#include <stdio.h>

#include "base/memory.h"
#include "client/clips/demo_motion.h"
#include "tests/client/calibration/creature.h"
#include "tests/support/test.h"

static spi_clip clips[8];
static spi_clip_set file = {clips};
static spi_calibration calibration;

static void add(creature kind) {
    clips[file.clip_count++] = creature_clip(kind);
}

/* Returns the pace of the last clip. */
static spi_pace calibrate(void) {
    spi_error error = {0};
    ck_assert_msg(spi_calibration_begin(&calibration, &file, &error), "%s", error.message);
    for (size_t i = 0; i < file.clip_count; i++) {
        ck_assert_msg(spi_calibration_add(&calibration, &clips[i], "", &error), "%s",
                      error.message);
    }
    return calibration.clips[file.clip_count - 1].pace;
}

static void finish(void) {
    spi_calibration_free(&calibration);
    while (file.clip_count > 0) {
        spi_clip_free(&clips[--file.clip_count]);
    }
}

TEST_EACH(feet_are_found_on_any_number_of_legs_and_no_tail_or_helper_is_one, 4) {
    int legs = 2 + 2 * _i;
    add((creature){.legs = legs, .speed = 1});
    assert_near(calibrate().ground_speed, 1, 0.03);
    const sp_profile *profile = &calibration.rig.profile;
    ck_assert_uint_eq(profile->foot_count, (size_t)legs);
    for (int leg = 0; leg < legs; leg++) {
        const char name[] = {'c', (char)('0' + leg), 0};
        ck_assert_str_eq(profile->feet[leg].points[0].bone, name);
    }
    finish();
}

TEST(the_regions_are_the_root_the_torso_the_legs_and_the_other_limbs) {
    static const char *const NAMES[] = {"root", "torso", "c0", "c1", "t1", "n1"};
    add((creature){.legs = 2, .speed = 1});
    calibrate();
    ck_assert_uint_eq(calibration.rig.profile.region_count, SPI_COUNT(NAMES));
    for (size_t i = 0; i < SPI_COUNT(NAMES); i++) {
        ck_assert_str_eq(calibration.rig.profile.regions[i].name, NAMES[i]);
    }
    finish();
}

TEST(a_clip_in_place_is_measured_backwards_too) {
    add((creature){.legs = 4, .speed = -0.7f});
    spi_pace pace = calibrate();
    assert_near(pace.ground_speed, 0.7, 0.02);
    ck_assert(pace.travel_speed == 0 && !pace.slides);
    finish();
}

TEST(travel_that_bears_the_feet_out_gives_the_speed) {
    add((creature){.legs = 2, .speed = 1.2f, .travel = 1.25f});
    spi_pace pace = calibrate();
    assert_near(pace.ground_speed, 1.25, 0.005);
    ck_assert(!pace.slides);
    finish();
}

TEST(feet_that_slide_under_root_motion_keep_their_own_speed) {
    add((creature){.legs = 2, .speed = 1, .travel = 2});
    spi_pace pace = calibrate();
    assert_near(pace.ground_speed, 1, 0.03);
    assert_near(pace.travel_speed, 2, 0.01);
    ck_assert(pace.slides);
    finish();
}

static const creature GOING_NOWHERE[] = {
    {.legs = 4},
    {.legs = 4, .travel = 2},
    {.legs = 4, .speed = 1, .single_pose = true},
    {.legs = 4, .speed = 1, .manner = CREATURE_PAWS},
    {.legs = 4, .speed = 1, .manner = CREATURE_PAUSES},
    {.legs = 4, .speed = 1, .manner = CREATURE_TURNS},
    {.legs = 4, .speed = 1, .manner = CREATURE_MARCHES},
};

TEST_EACH(feet_that_go_nowhere_have_no_speed, SPI_COUNT(GOING_NOWHERE)) {
    add((creature){.legs = 4, .speed = 1});
    add(GOING_NOWHERE[_i]);
    ck_assert_float_eq(calibrate().ground_speed, 0);
    ck_assert_uint_eq(calibration.rig.profile.foot_count, 4);
    finish();
}

TEST(the_plainest_clip_of_each_gait_that_moves_gives_the_profile_its_speed) {
    add((creature){"Walk_Injured", 2, 0.5f});
    add((creature){"Walk_Fwd", 2, 0.8f});
    add((creature){"Jog", 2, 1.2f});
    add((creature){"Run", 2, 1.6f});
    add((creature){"Crouch", 2, 0});
    add((creature){"Crouch_Slow", 2, 0.4f});
    calibrate();
    sp_profile profile = spi_calibration_profile(&calibration);
    ck_assert_int_eq(profile.rate_mode, SP_RATE_MODE_MEASURED);
    assert_near(profile.walk_speed, 0.8, 0.03);
    assert_near(profile.run_speed, 1.6, 0.05);
    assert_near(profile.crouch_speed, 0.4, 0.02);
    ck_assert_float_eq(profile.sprint_speed, 0);
    finish();
}

TEST(a_body_with_no_legs_has_no_feet_and_no_measured_mode) {
    add((creature){.speed = 1});
    ck_assert_float_eq(calibrate().ground_speed, 0);
    sp_profile profile = spi_calibration_profile(&calibration);
    ck_assert_uint_eq(profile.foot_count, 0);
    ck_assert_int_eq(profile.rate_mode, SP_RATE_MODE_DEFAULT);
    finish();
}

TEST(a_humanoid_has_the_usual_regions_and_feet) {
    ck_assert(spi_demo_motion(&clips[file.clip_count++], NULL));
    spi_pace pace = calibrate();
    ck_assert(pace.ground_speed > 0 && pace.ground_speed == pace.travel_speed);
    sp_profile profile = spi_calibration_profile(&calibration);
    ck_assert_int_eq(profile.up_axis, SP_AXIS_Z);
    ck_assert_float_eq(profile.meters_per_unit, 0.01f);
    ck_assert_uint_eq(profile.skeleton_count, 0);
    ck_assert_str_eq(profile.regions[3].name, "left_arm");
    ck_assert_str_eq(profile.feet[1].points[0].bone, "foot_r");
    ck_assert_str_eq(profile.feet[1].hip, "thigh_r");
    ck_assert_str_eq(profile.feet[1].knee, "calf_r");
    finish();
}
