#include <math.h>

#include "client/calibration/calibration.h"
#include "client/clips/motion/geometry.h"
#include "tests/core/hits/fighter.h"
#include "tests/support/test.h"

enum {
    RIGHT_HAND = 4,
    HELD = 5, /* a bone at the right hand, whose Y axis points to the sword's tip */
    WEAPON_REGION = 7,
};

static const struct {
    const char *name;
    int parent;
    fighter_part part;
    float beside[3];
} BONES[] = {
    {"hips", SPI_CLIP_NO_PARENT, FIGHTER_BODY, {0, -0.35f, 0}},
    {"chest", 0, FIGHTER_BODY},
    {"head", 1, FIGHTER_HEAD},
    {"hand_l", 1, FIGHTER_LEFT_HAND},
    {"hand_r", 1, FIGHTER_RIGHT_HAND},
    {NULL, RIGHT_HAND, FIGHTER_RIGHT_HAND},
    {"foot_l", 0, FIGHTER_LEFT_FOOT},
    {"ball_l", 6, FIGHTER_LEFT_FOOT, {0, -0.06f, 0.14f}},
    {"foot_r", 0, FIGHTER_RIGHT_FOOT},
    {"ball_r", 8, FIGHTER_RIGHT_FOOT, {0, -0.06f, 0.14f}},
};

typedef struct staging {
    const char *name;
    const char *held;  /* that bone's name */
    spi_bone_box mesh; /* that hangs from it */
    float turned;      /* degrees */
    size_t first_key;  /* of 60 a second */
} staging;

static const spi_bone_box SWORD = {true, {-0.1f, -0.15f, -0.02f}, {0.1f, 0.9f, 0.02f}};
static const spi_bone_box SHIELD = {true, {-0.35f, -0.45f, 0}, {0.35f, 0.4f, 0.1f}};

static spi_clip clip;
static spi_calibration calibration;

static void pose(const fighter_move *move, staging how, float time, spi_bone_transform *frame) {
    float places[FIGHTER_PARTS][3];
    fighter_pose(move, time, places);
    vec3s blade;
    glm_vec3_sub(places[FIGHTER_SWORD_TIP], places[FIGHTER_RIGHT_HAND], blade.raw);
    versors turn = spi_turn_about(1, how.turned);
    versors aim = glms_quat_from_vecs(spi_vector(0, 1, 0), glms_vec3_normalize(blade));
    for (size_t i = 0; i < SPI_COUNT(BONES); i++) {
        vec3s place;
        for (int axis = 0; axis < 3; axis++) {
            place.raw[axis] = places[BONES[i].part][axis] + BONES[i].beside[axis];
        }
        frame[i] = spi_transform_of(glms_quat_rotatev(turn, place),
                                    i == HELD ? glms_quat_mul(turn, aim) : turn);
    }
}

static void stage(const fighter_move *move, staging how) {
    clip = (spi_clip){.name = spi_copy_text(NULL, how.name ? how.name : move->name),
                      .frame_time = 1.0 / 60,
                      .keyed = true,
                      .body = {1.8f, 1, .has_up = true, .up = 1}};
    for (size_t i = 0; i < SPI_COUNT(BONES); i++) {
        const char *name = i != HELD ? BONES[i].name : how.held ? how.held : "extra";
        ck_assert(spi_clip_add_bone(&clip, name, strlen(name), BONES[i].parent, NULL));
    }
    clip.skeleton.boxes = spi_allocate_zeroed(NULL, SPI_COUNT(BONES), sizeof(spi_bone_box));
    clip.skeleton.boxes[HELD] = how.mesh;
    ck_assert(spi_clip_add_frames(&clip, how.first_key + (size_t)(move->seconds * 60) + 1, NULL));
    clip.first_frame = how.first_key;
    for (size_t i = 0; i < clip.frame_count; i++) {
        pose(move, how, ((float)i - (float)how.first_key) / 60, spi_clip_frame(&clip, i));
    }
}

static void finish(void) {
    spi_calibration_free(&calibration);
    spi_clip_free(&clip);
}

/* Its profile, which must be one that a server takes. It lasts until the next, or `finish`. */
static sp_profile calibrate(const char *move, staging how) {
    finish();
    stage(fighter_move_named(move), how);
    spi_error error = {0};
    ck_assert_msg(spi_calibration_begin(&calibration, &(spi_clip_set){&clip, 1}, &error) &&
                      spi_calibration_add(&calibration, &clip, "", &error),
                  "%s", error.message);
    sp_profile profile = spi_calibration_profile(&calibration);
    profile.name = "p";
    ck_assert_msg(spi_profile_spec_complete(&profile, &(spi_spec_room){0}, &error), "%s",
                  error.message);
    return profile;
}

TEST_EACH(an_attack_is_pinned_with_its_hits_and_any_other_clip_as_none, FIGHTER_MOVES) {
    static const char *const REGIONS[] = {"torso",     "head",     "left_arm",
                                          "right_arm", "left_leg", "right_leg"};
    const fighter_move *move = &fighter_moves[_i];
    sp_profile profile = calibrate(move->name, (staging){.mesh = move->armed ? SWORD : SHIELD});
    const sp_pinned_action *action = profile.actions;
    ck_assert_uint_eq(profile.action_count, 1);
    ck_assert_uint_eq(action->hit_count, fighter_blow_count(move));
    ck_assert_uint_eq(action->flags, action->hit_count ? 0 : SP_PINNED_NO_ATTACK);
    ck_assert(action->confidence > 0 && (action->hit_count > 0 || action->strike_count == 0));
    for (size_t i = 0; i < action->hit_count; i++) {
        const sp_hit *hit = &action->hits[i];
        ck_assert_str_eq(hit->region, REGIONS[move->blows[i].part]);
        ck_assert(hit->open < move->blows[i].peak && move->blows[i].peak < hit->close);
    }
    finish();
}

TEST(a_throw_has_strikes_but_no_hit) {
    const sp_pinned_action *action = calibrate("Punch_Cross", (staging){"Throw"}).actions;
    ck_assert(action->flags == SP_PINNED_NO_ATTACK && action->strike_count > 0);
    finish();
}

TEST(times_count_what_comes_before_the_first_key) {
    const sp_pinned_action *action = calibrate("Punch_Cross", (staging){0}).actions;
    float open = action->hits[0].open;
    float peak = action->strikes[0].peak;
    action = calibrate("Punch_Cross", (staging){.first_key = 30}).actions;
    assert_near(action->hits[0].open, open + 0.5, 0.002);
    assert_near(action->strikes[0].peak, peak + 0.5, 0.002);

    calibrate("Jump", (staging){0});
    ck_assert_uint_gt(calibration.clips[0].footfalls.count, 0);
    double lift_off = calibration.clips[0].footfalls.items[0].time;
    calibrate("Jump", (staging){.first_key = 30});
    assert_near(calibration.clips[0].footfalls.items[0].time, lift_off + 0.5, 0.002);
    finish();
}

TEST_EACH(the_profile_says_which_way_the_character_faces, 5) {
    static const float WAYS[][3] = {
        {0, 0, 1}, {40, 0, 1}, {100, 1, 0}, {180, 0, -1}, {225, -0.71f, -0.71f}};
    sp_profile profile = calibrate("Punch_Cross", (staging){.turned = WAYS[_i][0]});
    double tolerance = WAYS[_i][1] * WAYS[_i][2] == 0 ? 1e-9 : 0.1; /* an axis is given exactly */
    assert_near(profile.forward[0], WAYS[_i][1], tolerance);
    assert_near(profile.forward[2], WAYS[_i][2], tolerance);
    ck_assert_uint_eq(profile.actions[0].hit_count, 1);
    finish();
}

TEST(a_held_mesh_gives_a_region_for_its_tip_which_has_no_strikes) {
    sp_profile profile = calibrate("slash1", (staging){.mesh = SWORD});
    ck_assert_uint_eq(profile.region_count, WEAPON_REGION + 1);
    const sp_region *tip = &profile.regions[WEAPON_REGION];
    ck_assert_str_eq(tip->held_by, "right_arm");
    assert_near(tip->points[0].offset[1], 0.9, 1e-3);
    ck_assert_uint_eq(profile.actions[0].strike_count, 1);
    ck_assert_str_eq(profile.actions[0].strikes[0].region, "right_arm");
    finish();
}

TEST(an_empty_socket_stands_for_a_weapon_but_a_shield_is_none) {
    sp_profile profile = calibrate("Cut from the wrist", (staging){.held = "weapon_r"});
    ck_assert_str_eq(profile.regions[WEAPON_REGION].points[0].bone, "weapon_r");
    ck_assert_uint_eq(profile.actions[0].hit_count, 1);
    profile = calibrate("slash1", (staging){.held = "socket", .mesh = SHIELD});
    ck_assert_uint_eq(profile.region_count, WEAPON_REGION);
    finish();
}
