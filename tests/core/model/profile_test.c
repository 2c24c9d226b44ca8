#include "core/model/profile.h"

#include <math.h>

#include "tests/support/test.h"

static spi_profile *create(spi_profile_spec spec) {
    spi_profile *profile = NULL;
    spi_error error = {0};
    sp_status status = spi_profile_create(&spec, NULL, &profile, &error);
    ck_assert_msg(status == SP_OK, "%s", error.message);
    return profile;
}

static void check_bones(const spi_profile *profile, const char *const *bones, size_t count) {
    ck_assert_uint_eq(profile->bone_count, count);
    for (size_t i = 0; i < count; i++) {
        ck_assert_str_eq(profile->bones[i], bones[i]);
        ck_assert_int_eq(spi_profile_find_bone(profile, bones[i]), (int)i);
    }
}

TEST(the_defaults_follow_the_units) {
    spi_profile *profile = create((spi_profile_spec){"p", .meters_per_unit = 1});
    ck_assert_int_eq(profile->up_axis, SP_AXIS_Z);
    assert_near(profile->height, 1.8, 1e-6);
    assert_near(profile->locomotion.run_speed, 3.5, 1e-6);
    spi_profile_release(profile);
}

TEST(required_bones_come_once_each_in_order_of_mention) {
    const spi_point_spec arm[] = {{"hand_r"}, {"lowerarm_r"}, {"Hand_R"}};
    const spi_point_spec sole[] = {{"PELVIS"}, {"ball_l"}};
    const spi_region_spec regions[] = {{"a", arm, 3, "pelvis"},
                                       {"b", &(spi_point_spec){"head"}, 1}};
    spi_profile *profile = create((spi_profile_spec){"p", .regions = regions, 2,
                                                     .feet = &(spi_foot_spec){"left", sole, 2}, 1});
    check_bones(profile, (const char *[]){"hand_r", "lowerarm_r", "pelvis", "head", "ball_l"}, 5);
    ck_assert_int_eq(spi_profile_find_bone(profile, "hand_l"), -1);
    spi_profile_release(profile);
}

static const char *const mannequin[] = {"root",   "pelvis", "spine_03", "head",   "hand_l",
                                        "hand_r", "foot_l", "ball_l",   "foot_r", "ball_r"};

TEST(a_skeleton_gives_seven_regions_and_two_feet) {
    static const char *const names[] = {"root",      "torso",    "head",     "left_arm",
                                        "right_arm", "left_leg", "right_leg"};
    spi_profile *profile = create((spi_profile_spec){"p", .skeleton = mannequin, 10});
    ck_assert_uint_eq(profile->region_count, 7);
    for (size_t i = 0; i < 7; i++) {
        ck_assert_str_eq(profile->regions[i].name, names[i]);
    }
    ck_assert_uint_eq(profile->foot_count, 2);
    check_bones(profile,
                (const char *[]){"spine_03", "head", "hand_l", "hand_r", "foot_l", "foot_r",
                                 "ball_l", "ball_r"},
                8);
    spi_profile_release(profile);
}

TEST_EACH(given_regions_stand_and_feet_are_added_if_they_can_be_found, 2) {
    spi_profile *profile = create((spi_profile_spec){"p", .skeleton = mannequin, _i ? 10 : 3,
                                                     .regions = &(spi_region_spec){"travel"}, 1});
    ck_assert_uint_eq(profile->region_count, 1);
    ck_assert_uint_eq(profile->foot_count, _i ? 2 : 0);
    spi_profile_release(profile);
}

#define REGION(...) .regions = &(const spi_region_spec){__VA_ARGS__}, .region_count = 1
#define POINT(...) REGION("r", &(const spi_point_spec){__VA_ARGS__}, 1)

#define STRIKE(...)                                                                                \
    REGION("r"),                                                                                   \
        .actions = &(const spi_action_spec){"jab", &(const spi_strike_spec){__VA_ARGS__}, 1}, 1

static const spi_point_spec toe = {"toe"};

static const struct {
    spi_profile_spec spec;
    const char *cause;
} faults[] = {
    {{""}, "no name"},
    {{"\xFF"}, "not UTF-8"},
    {{"p", 4}, "up_axis has the unknown value 4"},
    {{"p", .height = -1}, "height is -1"},
    {{"p", .meters_per_unit = NAN}, "meters_per_unit"},
    {{"p", .skeleton = mannequin, 6}, "foot"},
    {{"p", .skeleton = (const char *const[]){"None"}, 1}, "skeleton[0]"},
    {{"p", .region_count = 33}, "33 regions; the limit is 32"},
    {{"p", .foot_count = 17}, "17 feet"},
    {{"p", REGION("r", NULL, 17)}, "regions[0]: it has 17 points"},
    {{"p", REGION("r", .sensitivity = -1)}, "sensitivity"},
    {{"p", REGION("r", .relative_to = "pelvis")}, "no points"},
    {{"p", REGION("r", &toe, 1, "None")}, "relative_to"},
    {{"p", POINT("none")}, "regions[0]: points[0]: its bone"},
    {{"p", POINT("b", (const float[]){1, 2}, 2)}, "offset has 2 numbers"},
    {{"p", POINT("b", (const float[]){1, 2, INFINITY}, 3)}, "offset holds inf"},
    {{"p", POINT("b", .weight = -1)}, "weight"},
    {{"p", .regions = (const spi_region_spec[]){{"arm"}, {"ARM"}}, 2}, "regions[1]: an earlier"},
    {{"p", .feet = &(const spi_foot_spec){"f"}, 1}, "feet[0]: it has no points"},
    {{"p", .feet = (const spi_foot_spec[]){{"f", &toe, 1}, {"f", &toe, 1}}, 2}, "feet[1]"},
    {{"p", .stages = (const sp_stage[]){7}, 1}, "motion.stages[0]"},
    {{"p", .locomotion.mode = 9}, "locomotion.mode"},
    {{"p", .locomotion.run_speed = -1}, "locomotion.run_speed"},
    {{"p", .locomotion.min_rate = 2.5f}, "min_rate"},
    {{"p", .locomotion.run_stride.key_count = 257}, "locomotion.run_stride"},
    {{"p", .action_count = 1025}, "1025 actions"},
    {{"p", .actions = &(const spi_action_spec){""}, 1}, "actions[0]: it has no context"},
    {{"p", .actions = (const spi_action_spec[]){{"jab"}, {"jab"}}, 2}, "actions[1]: an earlier"},
    {{"p", STRIKE("tail", 1, 2, 3)}, "actions[0]: strikes[0]: its region is \"tail\""},
    {{"p", STRIKE("r", 1, 3, 2)}, "are 1, 3 and 2"},
    {{"p", STRIKE("r", NAN, 1, 2)}, "nan"},
    {{"p", STRIKE("r", 1, 2, 3, -1)}, "strength"},
};

TEST_EACH(whatever_is_wrong_is_a_bad_profile_and_is_named, SPI_COUNT(faults)) {
    spi_profile *profile = NULL;
    spi_error error;
    ck_assert_int_eq(spi_profile_create(&faults[_i].spec, NULL, &profile, &error), SP_BAD_PROFILE);
    assert_contains(error.message, faults[_i].cause);
}
