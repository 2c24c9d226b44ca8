#include <math.h>

#include "tests/core/world_driver.h"

#define PEAK_OF(distance) (1.875 * (distance) / 0.4)

/* Up to three bones and a component, which start as the identity. */
typedef struct body {
    float positions[9];
    float rotations[12];
    float scales[9];
    double component[SPI_COMPONENT_COUNT];
} body;

/* `pose` is given how far a reach has come, from 0 to 1. */
static test_game *play(sp_region region, size_t bones, void (*pose)(body *, double)) {
    test_game *game = game_with(
        (sp_profile){.name = "body", .height = HEIGHT, .regions = &region, .region_count = 1});
    for (int frame = 0; frame < 120; frame++) {
        body b = {.scales = {1, 1, 1, 1, 1, 1, 1, 1, 1}, .component = {[6] = 1, 1, 1, 1}};
        pose(&b, glide(frame / 60.0, 0.5, 0.4, 1));
        game_snapshot(game,
                      (spi_snapshot){frame / 60.0, NULL, 0, b.positions, 3 * bones, b.rotations,
                                     4 * bones, b.scales, 3 * bones, b.component, 10});
    }
    return game;
}

static void check_peak(test_game *game, double speed, double strength, int axis, double sign) {
    ck_assert_str_eq(game_story(game, NULL), REACH "(settled)");
    const sp_response *peak = game_response(game, SP_STAGE_PEAK, 0);
    assert_near(peak->speed, speed, 0.02 * speed);
    assert_near(peak->strength, strength, 0.02 * strength);
    assert_near(peak->direction[axis], sign, 0.01);
    game_end(game);
}

static const sp_point hand = {"hand_r"};

static void twist_the_wrist(body *b, double u) {
    b->rotations[2] = (float)(3 * sin(u - 0.5)); /* of no unit length, which must not matter */
    b->rotations[3] = (float)(3 * cos(u - 0.5));
    b->scales[0] = 0.5f;
}

TEST(an_offset_follows_its_bones_rotation_and_scale) {
    sp_point tip = {"hand_r", {100, 0, 0}};
    test_game *game =
        play((sp_region){.name = "tip", .points = &tip, .point_count = 1}, 1, twist_the_wrist);
    check_peak(game, PEAK_OF(100), PEAK_OF(100) / HEIGHT, 1, 1);
}

static void move_two_of_three(body *b, double u) {
    b->positions[3] = (float)(80 * u);
    b->positions[6] = (float)(-30 * u);
}

TEST(a_region_is_a_weighted_mean_relative_to_a_bone) {
    const sp_point points[] = {{"a"}, {"b", .weight = 3}};
    test_game *game =
        play((sp_region){.name = "r", .points = points, .point_count = 2, .relative_to = "c"}, 3,
             move_two_of_three);
    check_peak(game, PEAK_OF(90), PEAK_OF(90) / HEIGHT, 0, 1);
}

static void reach_as_a_turned_and_mirrored_giant(body *b, double u) {
    b->positions[0] = (float)(90 * u);
    memcpy(b->component, (double[]){2e9, 0, 0, 0, 0, M_SQRT1_2, M_SQRT1_2, -10, 10, 10},
           sizeof b->component);
}

TEST(the_component_turns_and_scales_the_speed_but_not_the_strength) {
    test_game *game = play((sp_region){.name = "arm", .points = &hand, .point_count = 1}, 1,
                           reach_as_a_turned_and_mirrored_giant);
    check_peak(game, PEAK_OF(900), PEAK_OF(90) / HEIGHT, 1, -1);
}

static void spin(body *b, double u) {
    b->positions[0] = 100;
    b->component[5] = sin((u - 0.5) / 2);
    b->component[6] = cos((u - 0.5) / 2);
}

TEST(only_a_region_in_world_space_feels_the_component_turn) {
    test_game *game = play(
        (sp_region){
            .name = "arm", .points = &hand, .point_count = 1, .flags = SP_REGION_WORLD_SPACE},
        1, spin);
    check_peak(game, PEAK_OF(100), PEAK_OF(100) / HEIGHT, 1, 1);

    game = play((sp_region){.name = "arm", .points = &hand, .point_count = 1}, 1, spin);
    ck_assert_str_eq(game_story(game, NULL), "");
    game_end(game);
}

static void travel_far_off_at_double_size(body *b, double u) {
    b->component[1] = -2e9 - 300 * u;
    b->component[7] = b->component[8] = b->component[9] = 2;
}

TEST(a_region_with_no_points_is_the_travel) {
    test_game *game = play((sp_region){.name = "root"}, 0, travel_far_off_at_double_size);
    check_peak(game, PEAK_OF(300), PEAK_OF(150) / HEIGHT, 1, -1);
}

static void grow(body *b, double u) {
    b->positions[0] = 100;
    b->component[7] = b->component[8] = b->component[9] = 1 + 4 * u;
}

TEST_EACH(a_change_of_scale_is_no_motion, 2) {
    test_game *game = play((sp_region){.name = "arm",
                                       .points = &hand,
                                       .point_count = 1,
                                       .flags = _i ? SP_REGION_WORLD_SPACE : 0},
                           1, grow);
    ck_assert_str_eq(game_story(game, NULL), "");
    game_end(game);
}

static void nudge(body *b, double u) {
    b->positions[0] = (float)(9 * u);
}

TEST(sensitivity_lowers_the_thresholds_and_not_the_speeds) {
    test_game *game = play((sp_region){.name = "arm", .points = &hand, .point_count = 1}, 1, nudge);
    ck_assert_str_eq(game_story(game, NULL), "");
    game_end(game);

    game = play((sp_region){.name = "arm", .points = &hand, .point_count = 1, .sensitivity = 2}, 1,
                nudge);
    check_peak(game, PEAK_OF(9), PEAK_OF(9) / HEIGHT, 0, 1);
}

TEST(without_region_signals_only_the_travel_is_analyzed) {
    const sp_region regions[] = {{.name = "arm", .points = &hand, .point_count = 1},
                                 {.name = "root"}};
    test_game *game = game_with((sp_profile){.name = "p",
                                             .regions = regions,
                                             .region_count = 2,
                                             .flags = SP_PROFILE_DISABLE_REGION_SIGNALS});
    for (int frame = 0; frame < 150; frame++) {
        double t = frame / 60.0;
        game_snapshot(game,
                      (spi_snapshot){t, .positions = (float[]){(float)punch(t), 0, 0}, 3,
                                     .component = (double[10]){reach(t), [6] = 1, 1, 1, 1}, 10});
    }
    ck_assert_str_eq(game_story(game, "root"), REACH "(settled)");
    ck_assert_str_eq(game_story(game, "arm"), "");
    game_end(game);
}
