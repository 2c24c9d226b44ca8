#include "tests/portable/profiles.h"

#include "tests/portable/body.h"

#define ALL(array) array, SPI_COUNT(array)

/* In metres. */
static const float blade[] = {0.7f, 0.05f, 0.1f};
static const float heel[] = {-0.05f, 0.01f, 0.01f};

static const spi_point_spec left_hand[] = {{"hand_l"}};
static const spi_point_spec right_hand[] = {{"HAND_R"}};
static const spi_point_spec sword[] = {{"hand_r", ALL(blade)}};
static const spi_point_spec upper[] = {
    {"spine_01", .weight = 3}, {"head"}, {"pelvis", .weight = 0.7f}};
static const spi_point_spec left_sole[] = {{"foot_l", ALL(heel)}, {"foot_l"}, {"ball_l"}};
static const spi_point_spec right_sole[] = {{"foot_r", ALL(heel)}, {"ball_r"}};

static const spi_region_spec regions[] = {
    {"root"},
    {"left_arm", ALL(left_hand), .relative_to = "spine_01"},
    {"right_arm", ALL(right_hand), .sensitivity = 1.7f},
    {"sword", ALL(sword)},
    {"sword_in_world", ALL(sword), .world_space = true},
    {"sword_from_hips", ALL(sword), .relative_to = "pelvis", .sensitivity = 0.6f},
    {"upper_body", ALL(upper), .sensitivity = 3},
    {"fist_in_world", ALL(left_hand), .world_space = true},
    {"left_leg", ALL(left_sole), .relative_to = "pelvis"},
};

static const spi_foot_spec feet[] = {{"left", ALL(left_sole)}, {"right", ALL(right_sole)}};

static const spi_strike_spec strikes[] = {{"left_arm", 0.25f, 0.33f, 0.4f, 4.1f},
                                          {"right_arm", 0.5f, 0.7f, 0.85f, 1.3f}};
static const spi_action_spec pinned[] = {{"punch", ALL(strikes)}};

static const sp_curve_key keys[] = {
    {0, 0.15f, SP_INTERPOLATION_CUBIC, 0, 0.1f},
    {0.7f, 0.5f, SP_INTERPOLATION_LINEAR, 0.9f},
    {1.3f, 0.8f, SP_INTERPOLATION_CONSTANT},
    {1.6f, 0.9f, SP_INTERPOLATION_CUBIC, 0, 0.3f},
    {3.1f, 1},
};

#define IN_METRES .meters_per_unit = 1, .height = 1.8f
#define EXPLICIT                                                                                   \
    .regions = regions, .region_count = SPI_COUNT(regions), .feet = feet,                          \
    .foot_count = SPI_COUNT(feet)
#define HUMANOID .skeleton = body_bones, .skeleton_count = BODY_BONES

const spi_profile_spec *const profile_specs[] = {
    &(spi_profile_spec){"plain", HUMANOID},
    &(spi_profile_spec){"measured", HUMANOID, .locomotion.mode = SP_RATE_MODE_MEASURED},
    &(spi_profile_spec){"windowed", HUMANOID, .height = 173, .motion.only_during_action = true,
                        .locomotion.mode = SP_RATE_MODE_ALS},
    &(spi_profile_spec){"armed", SP_AXIS_Y, IN_METRES, EXPLICIT,
                        .locomotion.mode = SP_RATE_MODE_MEASURED},
    &(spi_profile_spec){"pinned", SP_AXIS_X, IN_METRES, EXPLICIT,
                        .motion.ignore_state_transitions = true, .actions = pinned,
                        .action_count = SPI_COUNT(pinned)},
    &(spi_profile_spec){"curved", SP_AXIS_Y, IN_METRES, HUMANOID,
                        .locomotion = {SP_RATE_MODE_SCALE_CORRECTED, .walk_stride = {ALL(keys)},
                                       .crouch_stride = {ALL(keys)}, .min_rate = 0.2f}},
};
