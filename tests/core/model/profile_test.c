#include "core/model/profile.h"

#include <math.h>

#include "tests/support/test.h"

static spi_profile *create(sp_profile spec) {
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
    spi_profile *profile = create((sp_profile){.name = "p", .meters_per_unit = 1});
    ck_assert_int_eq(profile->up_axis, SP_AXIS_Z);
    assert_near(profile->height, 1.8, 1e-6);
    assert_near(profile->locomotion.run_speed, 3.5, 1e-6);
    spi_profile_release(profile);
}

TEST(required_bones_come_once_each_in_order_of_mention) {
    const sp_point arm[] = {{"hand_r"}, {"lowerarm_r"}, {"Hand_R"}};
    const sp_point sole[] = {{"PELVIS"}, {"ball_l"}};
    const sp_region regions[] = {
        {.name = "a", .points = arm, .point_count = 3, .relative_to = "pelvis"},
        {.name = "b", .points = &(sp_point){"head"}, .point_count = 1}};
    spi_profile *profile =
        create((sp_profile){.name = "p",
                            .regions = regions,
                            2,
                            .feet = &(sp_foot){.name = "left", .points = sole, .point_count = 2},
                            1});
    check_bones(profile, (const char *[]){"hand_r", "lowerarm_r", "pelvis", "head", "ball_l"}, 5);
    ck_assert_int_eq(spi_profile_find_bone(profile, "hand_l"), -1);
    spi_profile_release(profile);
}

static const char *const mannequin[] = {"root",   "pelvis", "spine_03", "head",   "hand_l",
                                        "hand_r", "foot_l", "ball_l",   "foot_r", "ball_r"};

TEST(a_skeleton_gives_seven_regions_and_two_feet) {
    static const char *const names[] = {"root",      "torso",    "head",     "left_arm",
                                        "right_arm", "left_leg", "right_leg"};
    spi_profile *profile = create((sp_profile){.name = "p", .skeleton = mannequin, 10});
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

TEST_EACH(hips_and_knees_are_found_but_only_planting_requires_them, 2) {
    static const char *const bones[] = {"pelvis", "head",    "hand_l", "hand_r",  "foot_l",
                                        "foot_r", "thigh_l", "calf_l", "thigh_r", "calf_r"};
    spi_profile *profile = create(
        (sp_profile){.flags = _i ? SP_PROFILE_PLANT_FEET : 0, .name = "p", .skeleton = bones, 10});
    ck_assert_str_eq(profile->spec.feet[1].hip, "thigh_r");
    ck_assert_str_eq(profile->spec.feet[1].knee, "calf_r");
    ck_assert_uint_eq(profile->feet[1].knee, _i ? 9 : SPI_NO_BONE);
    check_bones(profile, bones, _i ? 10 : 6);
    spi_profile_release(profile);
}

TEST_EACH(given_regions_stand_and_feet_are_added_if_they_can_be_found, 2) {
    spi_profile *profile = create((sp_profile){.name = "p",
                                               .skeleton = mannequin,
                                               _i ? 10 : 3,
                                               .regions = &(sp_region){.name = "travel"},
                                               1});
    ck_assert_uint_eq(profile->region_count, 1);
    ck_assert_uint_eq(profile->foot_count, _i ? 2 : 0);
    spi_profile_release(profile);
}

#define REGION(...) .regions = &(const sp_region){.name = __VA_ARGS__}, .region_count = 1
#define POINT(...) REGION("r", .points = &(const sp_point){__VA_ARGS__}, 1)

#define STRIKE(...)                                                                                \
    REGION("r"),                                                                                   \
        .actions = &(const sp_pinned_action){.context = "jab",                                     \
                                             .strikes = &(const sp_strike){.region = __VA_ARGS__}, \
                                             .strike_count = 1},                                   \
        1

static const sp_point toe = {"toe"};

static const struct {
    sp_profile spec;
    const char *cause;
} faults[] = {
    {{.name = ""}, "no name"},
    {{.name = "\xFF"}, "not UTF-8"},
    {{.name = "p", .up_axis = 4}, "up_axis has the unknown value 4"},
    {{.name = "p", .height = -1}, "height is -1"},
    {{.name = "p", .meters_per_unit = NAN}, "meters_per_unit"},
    {{.name = "p", .skeleton = mannequin, 6}, "foot"},
    {{.name = "p", .skeleton = (const char *const[]){"None"}, 1}, "skeleton[0]"},
    {{.name = "p", .region_count = 33}, "33 regions; the limit is 32"},
    {{.name = "p", .foot_count = 1}, "1 feet, but their array is NULL"},
    {{.name = "p", .foot_count = 17}, "17 feet"},
    {{.name = "p", REGION("r", .point_count = 17)}, "regions[0]: it has 17 points"},
    {{.name = "p", REGION("r", .sensitivity = -1)}, "sensitivity"},
    {{.name = "p", REGION("r", .relative_to = "pelvis")}, "no points"},
    {{.name = "p", REGION("r", .points = &toe, 1, .relative_to = "None")}, "relative_to"},
    {{.name = "p", POINT("none")}, "regions[0]: points[0]: its bone"},
    {{.name = "p", POINT("b", {1, 2, INFINITY})}, "offset holds inf"},
    {{.name = "p", POINT("b", .weight = -1)}, "weight"},
    {{.name = "p", .regions = (const sp_region[]){{.name = "arm"}, {.name = "ARM"}}, 2},
     "regions[1]: an earlier"},
    {{.name = "p", .feet = &(const sp_foot){.name = "f"}, 1}, "feet[0]: it has no points"},
    {{.name = "p",
      .feet = (const sp_foot[]){{.name = "f", .points = &toe, .point_count = 1},
                                {.name = "f", .points = &toe, .point_count = 1}},
      2},
     "feet[1]"},
    {{.name = "p", .stages = 1 << 7}, "stages is 0x80"},
    {{.name = "p", .rate_mode = 9}, "locomotion.mode"},
    {{.name = "p", .run_speed = -1}, "locomotion.run_speed"},
    {{.name = "p", .min_rate = 2.5f}, "min_rate"},
    {{.name = "p", .run_stride.key_count = 257}, "257 keys in run_stride"},
    {{.name = "p", .action_count = 1025}, "1025 actions"},
    {{.name = "p", .actions = &(const sp_pinned_action){.context = ""}, 1},
     "actions[0]: it has no context"},
    {{.name = "p",
      .actions = (const sp_pinned_action[]){{.context = "jab"}, {.context = "jab"}},
      2},
     "actions[1]: an earlier"},
    {{.name = "p", STRIKE("tail", 1, 2, 3)}, "actions[0]: strikes[0]: its region is \"tail\""},
    {{.name = "p", STRIKE("r", 1, 3, 2)}, "are 1, 3 and 2"},
    {{.name = "p", STRIKE("r", NAN, 1, 2)}, "nan"},
    {{.name = "p", STRIKE("r", 1, 2, 3, -1)}, "strength"},
};

TEST_EACH(whatever_is_wrong_is_a_bad_profile_and_is_named, SPI_COUNT(faults)) {
    spi_profile *profile = NULL;
    spi_error error;
    ck_assert_int_eq(spi_profile_create(&faults[_i].spec, NULL, &profile, &error), SP_BAD_PROFILE);
    assert_contains(error.message, faults[_i].cause);
}

TEST_EACH(a_weapon_is_held_by_another_region_that_has_points, 5) {
    static const char *const holders[] = {"ARM", "nobody", "tip", "root", "arm"};
    const sp_point hand = {"hand_r"};
    const sp_region regions[] = {
        {.name = "tip", .points = &hand, .point_count = _i < 4, .held_by = holders[_i]},
        {.name = "root"},
        {.name = "arm", .points = &hand, .point_count = 1}};
    spi_profile *profile = NULL;
    spi_error error = {0};
    spi_profile_create(&(sp_profile){.name = "p", .regions = regions, 3}, NULL, &profile, &error);
    if (_i == 0) {
        ck_assert_str_eq(profile->spec.regions[0].held_by, "ARM");
        ck_assert_ptr_ne(profile->spec.regions[0].held_by, holders[0]);
    } else {
        assert_contains(error.message, "held");
    }
    spi_profile_release(profile);
}

TEST(a_forward_that_is_not_finite_is_refused) {
    spi_profile *profile = NULL;
    spi_error error = {0};
    spi_profile_create(&(sp_profile){.name = "p", .forward = {0, NAN}}, NULL, &profile, &error);
    assert_contains(error.message, "forward holds nan");
}
