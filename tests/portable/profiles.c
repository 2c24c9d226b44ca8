#include "tests/portable/profiles.h"

#include "tests/portable/body.h"

#define ALL(array) array, SPI_COUNT(array)
#define POINTS(array) .points = (array), .point_count = SPI_COUNT(array)

/* In metres. */
#define BLADE 0.7f, 0.05f, 0.1f
#define HEEL -0.05f, 0.01f, 0.01f

static const sp_point left_hand[] = {{"hand_l"}};
static const sp_point right_hand[] = {{"HAND_R"}};
static const sp_point sword[] = {{"hand_r", {BLADE}}};
static const sp_point upper[] = {{"spine_01", .weight = 3}, {"head"}, {"pelvis", .weight = 0.7f}};
static const sp_point left_sole[] = {{"foot_l", {HEEL}}, {"foot_l"}, {"ball_l"}};
static const sp_point right_sole[] = {{"foot_r", {HEEL}}, {"ball_r"}};

static const sp_region regions[] = {
    {.name = "root"},
    {.name = "left_arm", POINTS(left_hand), .relative_to = "spine_01"},
    {.name = "right_arm", POINTS(right_hand), .sensitivity = 1.7f},
    {.name = "sword", POINTS(sword)},
    {.name = "sword_in_world", POINTS(sword), .flags = SP_REGION_WORLD_SPACE},
    {.name = "sword_from_hips", POINTS(sword), .relative_to = "pelvis", .sensitivity = 0.6f},
    {.name = "upper_body", POINTS(upper), .sensitivity = 3},
    {.name = "fist_in_world", POINTS(left_hand), .flags = SP_REGION_WORLD_SPACE},
    {.name = "left_leg", POINTS(left_sole), .relative_to = "pelvis"},
};

static const sp_foot feet[] = {
    {.name = "left", POINTS(left_sole), .hip = "spine_01", .knee = "pelvis"},
    {.name = "right", POINTS(right_sole)}};

static const sp_strike strikes[] = {{.region = "left_arm", 0.25f, 0.33f, 0.4f, 4.1f},
                                    {.region = "right_arm", 0.5f, 0.7f, 0.85f, 1.3f}};
static const sp_pinned_action pinned[] = {
    {.context = "punch", .strikes = strikes, .strike_count = SPI_COUNT(strikes)}};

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

const sp_profile *const profile_specs[] = {
    &(sp_profile){.name = "plain", HUMANOID},
    &(sp_profile){.name = "planted", HUMANOID, .flags = SP_PROFILE_PLANT_FEET},
    &(sp_profile){.name = "windowed",
                  HUMANOID,
                  .height = 173,
                  .flags = SP_PROFILE_ONLY_DURING_ACTION,
                  .rate_mode = SP_RATE_MODE_ALS},
    &(sp_profile){.name = "armed", SP_AXIS_Y, IN_METRES, EXPLICIT, .flags = SP_PROFILE_PLANT_FEET},
    &(sp_profile){.name = "pinned",
                  SP_AXIS_X,
                  IN_METRES,
                  EXPLICIT,
                  .flags = SP_PROFILE_IGNORE_STATE_TRANSITIONS,
                  .actions = pinned,
                  .action_count = SPI_COUNT(pinned)},
    &(sp_profile){.name = "curved",
                  SP_AXIS_Y,
                  IN_METRES,
                  HUMANOID,
                  .rate_mode = SP_RATE_MODE_SCALE_CORRECTED,
                  .walk_stride = {ALL(keys)},
                  .crouch_stride = {ALL(keys)},
                  .min_rate = 0.2f},
};
