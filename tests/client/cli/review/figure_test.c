#include "client/cli/review/figure.h"

#include <stdlib.h>

#include "client/calibration/clip_rig.h"
#include "client/clips/demo_motion.h"
#include "tests/client/calibration/creature.h"
#include "tests/support/test.h"

/* A region's bone is always drawn, and a creature's every limb would be one. */
enum {
    ROOT_AND_TORSO = 2
};

static spi_clip clip;
static spi_clip_rig rig;
static spi_performance performance;
static spi_profile *profile;
static spi_stick stick;
static spi_actor actor;

static void start(void) {
    spi_clip_set file = {&clip, 1};
    ck_assert(spi_clip_rig_find(&rig, &file, NULL));
    rig.profile.region_count = rig.named ? rig.profile.region_count : ROOT_AND_TORSO;
    ck_assert_int_eq(spi_profile_create(&rig.profile, NULL, &profile, NULL), SP_OK);
    ck_assert(spi_performance_open_any(&performance, &clip, &rig.hints, NULL));
    spi_stick_find(&stick, &file, &performance, profile);
    actor = spi_actor_of(&performance, profile, &stick);
}

static void finish(void) {
    spi_performance_close(&performance);
    spi_profile_release(profile);
    spi_clip_free(&clip);
}

static const spi_joint *joint(const char *name) {
    int bone = spi_clip_rig_bone(&clip.skeleton, name);
    ck_assert_int_ge(bone, 0);
    return &stick.joints[bone];
}

static void rename_bone(const char *name, const char *to) {
    char **place = &clip.skeleton.names[spi_clip_rig_bone(&clip.skeleton, name)];
    free(*place);
    *place = strdup(to);
}

TEST(a_creature_is_drawn_without_its_root_and_controls) {
    clip = creature_clip((creature){.legs = 4, .speed = 1});
    rename_bone("n1", "Spike");
    rename_bone("t1", "tailIK");
    start();
    ck_assert(joint("c3")->drawn && joint("t0")->drawn && joint("Spike")->drawn);
    ck_assert(!joint("r0")->drawn && !joint("m0")->drawn && !joint("i2")->drawn);
    ck_assert(!joint("tailIK")->drawn);
    finish();
}

TEST(a_humanoids_left_limbs_are_told_from_the_rest) {
    ck_assert(spi_demo_motion(&clip, NULL));
    start();
    ck_assert(joint("hand_l")->left && joint("calf_l")->left);
    ck_assert(!joint("hand_r")->left && !joint("head")->left && !joint("pelvis")->left);
    finish();
}

static spi_shot punch(size_t index) {
    const spi_demo_punch *it = &spi_demo_punches[index];
    return (spi_shot){it->strike - 0.05, it->strike + 0.05,
                      spi_actor_striker(&actor, it->left ? "left_arm" : "right_arm")};
}

TEST_EACH(a_punch_goes_to_the_right_and_stays_in_both_pictures, 2 * SPI_DEMO_PUNCH_COUNT) {
    ck_assert(spi_demo_motion(&clip, NULL));
    start();
    spi_shot shot = punch((size_t)_i / 2);
    spi_camera camera = spi_camera_aim(&actor, shot, _i % 2);
    spi_pixel from = spi_camera_see(&camera, spi_actor_part(&actor, shot.part, shot.from));
    spi_pixel to = spi_camera_see(&camera, spi_actor_part(&actor, shot.part, shot.to));
    ck_assert_double_gt(to.x, from.x + 10);
    for (int bone = 0; bone < (int)clip.skeleton.bone_count; bone++) {
        spi_pixel pixel = spi_camera_see(&camera, spi_actor_bone(&actor, bone, shot.to));
        ck_assert(!stick.joints[bone].drawn ||
                  (fmin(pixel.x, pixel.y) > 0 && fmax(pixel.x, pixel.y) < SPI_PICTURE_SIZE));
    }
    finish();
}

TEST(an_arm_strikes_with_the_tip_of_what_it_holds_unless_it_punches) {
    ck_assert(spi_demo_motion(&clip, NULL));
    start();
    sp_point hand = {"hand_r"};
    sp_point tip = {"hand_r", {0, 0, 90}};
    sp_region regions[] = {
        {sizeof(sp_region), .name = "arm", .points = &hand, .point_count = 1},
        {sizeof(sp_region), .name = "sword", .points = &tip, .point_count = 1, .held_by = "ARM"}};
    rig.profile.regions = regions;
    rig.profile.region_count = SPI_COUNT(regions);
    spi_profile_release(profile);
    ck_assert_int_eq(spi_profile_create(&rig.profile, NULL, &profile, NULL), SP_OK);
    actor = spi_actor_of(&performance, profile, &stick);
    free(clip.name);
    clip.name = strdup("Left_Punch");
    ck_assert_ptr_eq(spi_actor_striker(&actor, "arm"), &actor.regions[0]);
    free(clip.name);
    clip.name = strdup("Slash");
    spi_part sword = *spi_actor_striker(&actor, "arm");
    assert_near(glms_vec3_distance(spi_actor_part(&actor, &sword, 1),
                                   spi_actor_bone(&actor, sword.bones[0], 1)),
                90, 0.01);
    char picture[8192] = "";
    FILE *page = fmemopen(picture, sizeof picture, "w");
    spi_figure_draw(page, &actor, (spi_shot){1, 1.1, &sword}, 1, false);
    ck_assert_int_eq(fclose(page), 0);
    assert_contains(picture, "class=\"weapon\"");
    assert_contains(picture, "class=\"limb\"");
    assert_contains(picture, "class=\"trail\"");
    finish();
}
