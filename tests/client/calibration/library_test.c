#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "client/calibration/calibration.h"
#include "client/calibration/gait_blend.h"
#include "client/clips/demo_motion.h"
#include "sixphase_calibrate.h"
#include "tests/client/calibration/creature.h"
#include "tests/support/test.h"

enum {
    MOST_CLIPS = 4
};

/* Clips of one skeleton, as an engine would hand them over. */
typedef struct engine {
    sp_character character;
    spi_clip sources[MOST_CLIPS];
    sp_sampled_clip clips[MOST_CLIPS];
    float *positions[MOST_CLIPS];
    float *rotations[MOST_CLIPS];
    sp_calibration *calibration;
} engine;

static void add_clip(engine *self, spi_clip clip) {
    size_t index = self->character.clip_count;
    size_t count = clip.frame_count * clip.skeleton.bone_count;
    float *positions = self->positions[index] = calloc(count, 3 * sizeof(float));
    float *rotations = self->rotations[index] = calloc(count, 4 * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        memcpy(positions + 3 * i, clip.transforms[i].position, 3 * sizeof(float));
        memcpy(rotations + 4 * i, clip.transforms[i].rotation, 4 * sizeof(float));
    }
    self->sources[index] = clip;
    self->clips[index] = *SP_WITH(sp_sampled_clip, clip.keyed ? 0 : SP_CLIP_CAPTURED, clip.name,
                                  clip.frame_count, clip.frame_time, positions, rotations);
    self->character =
        *SP_WITH(sp_character, .bone_names = (const char *const *)clip.skeleton.names,
                 .parents = clip.skeleton.parents, .bone_count = clip.skeleton.bone_count,
                 .clips = self->clips, .clip_count = index + 1);
}

static void add_gait(engine *self, const char *name, float speed) {
    add_clip(self, creature_clip((creature){name, 4, speed}));
}

static void add_boxer(engine *self) {
    spi_clip clip;
    ck_assert(spi_demo_motion(&clip, NULL));
    add_clip(self, clip);
}

static sp_profile profile_of(engine *self) {
    self->calibration = sp_calibrate(&self->character);
    sp_profile profile = SP_DEFAULT(sp_profile);
    sp_status status = sp_calibration_profile(self->calibration, &profile);
    ck_assert_str_eq(sp_calibration_error(self->calibration), "");
    ck_assert_int_eq(status, SP_OK);
    return profile;
}

static sp_measured_clip clip_of(engine *self, size_t index) {
    sp_measured_clip clip = SP_DEFAULT(sp_measured_clip);
    ck_assert_int_eq(sp_calibration_clip(self->calibration, index, &clip), SP_OK);
    return clip;
}

static void close_engine(engine *self) {
    sp_calibration_free(self->calibration);
    for (size_t i = 0; i < MOST_CLIPS; i++) {
        spi_clip_free(&self->sources[i]);
        free(self->positions[i]);
        free(self->rotations[i]);
    }
}

static void expect_refusal(const sp_character *character, sp_status status, const char *words) {
    sp_calibration *calibration = sp_calibrate(character);
    ck_assert_int_eq(sp_calibration_profile(calibration, &SP_DEFAULT(sp_profile)), status);
    ck_assert_int_eq(sp_calibration_clip(calibration, 0, &SP_DEFAULT(sp_measured_clip)), status);
    assert_contains(sp_calibration_error(calibration), words);
    sp_calibration_free(calibration);
}

TEST(sampled_poses_give_the_hits_that_the_command_line_finds) {
    engine self = {0};
    add_boxer(&self);
    ck_assert_int_eq(profile_of(&self).up_axis, SP_AXIS_Z);
    spi_calibration wanted;
    ck_assert(spi_calibration_begin(&wanted, &(spi_clip_set){self.sources, 1}, NULL));
    ck_assert(spi_calibration_add(&wanted, self.sources, NULL, NULL));
    sp_measured_clip clip = clip_of(&self, 0);
    ck_assert_uint_gt(clip.hit_count, 0);
    ck_assert_uint_eq(clip.hit_count, wanted.clips->hits.count);
    for (size_t i = 0; i < clip.hit_count; i++) {
        ck_assert_str_eq(clip.hits[i].region, wanted.clips->hits.items[i].region);
        ck_assert_float_eq(clip.hits[i].open, wanted.clips->hits.items[i].open);
        ck_assert_float_eq(clip.hits[i].close, wanted.clips->hits.items[i].close);
    }
    ck_assert_uint_eq(clip.strike_count, wanted.clips->strikes.count);
    ck_assert_float_eq(clip.confidence, wanted.clips->hits.confidence);
    spi_calibration_free(&wanted);
    close_engine(&self);
}

TEST(the_profile_needs_only_a_name_and_borrows_nothing_from_the_engine) {
    engine self = {0};
    add_boxer(&self);
    sp_profile profile = profile_of(&self);
    sp_measured_clip clip = clip_of(&self, 0);
    sp_calibration *calibration = self.calibration;
    self.calibration = NULL;
    close_engine(&self);

    profile.name = "boxer";
    sp_client *client = sp_connect(SP_WITH(sp_options, .flags = SP_CONNECT_IN_PROCESS));
    ck_assert_msg(sp_define_profile(client, &profile) == SP_OK, "%s", sp_last_error(client));
    sp_active_hits found = SP_DEFAULT(sp_active_hits);
    ck_assert_int_eq(sp_hits_at(client, "boxer", profile.actions->context, 0, 100, &found), SP_OK);
    ck_assert_uint_eq(found.count, clip.hit_count);
    sp_disconnect(client);
    sp_calibration_free(calibration);
}

TEST(each_gait_has_its_speed_its_blend_and_its_footfalls) {
    engine self = {0};
    add_gait(&self, "Walk", 0.4f);
    add_gait(&self, "Run", 0.8f);
    add_gait(&self, "Prowl", 0.6f);
    add_clip(&self, creature_clip((creature){"Idle", 4, .single_pose = true}));
    sp_profile profile = profile_of(&self);
    ck_assert_uint_eq(profile.foot_count, 4);
    assert_near(profile.walk_speed, 0.4, 0.02);
    assert_near(profile.run_speed, 0.8, 0.04);
    const float gaits[] = {1, 2, 1.5f, 0};
    for (size_t i = 0; i < SPI_COUNT(gaits); i++) {
        assert_near(clip_of(&self, i).gait, gaits[i], 0.1);
    }
    sp_measured_clip prowl = clip_of(&self, 2);
    assert_near(prowl.ground_speed, 0.6, 0.03);
    size_t steps = 0;
    for (size_t i = 0; i < prowl.footfall_count; i++) {
        steps += prowl.footfalls[i].kind == SP_FOOTFALL_STEP;
    }
    ck_assert_uint_eq(steps, 4);
    ck_assert_uint_eq(prowl.footfall_count, 8);
    close_engine(&self);
}

static spi_gait_blend blend_of(const sp_profile *profile, char *name, float speed) {
    return spi_gait_blend_of(profile, &(spi_calibrated_clip){name, .loops = true, .pace = {speed}});
}

TEST(a_roll_or_a_charge_is_no_gait) {
    sp_profile profile = {.height = 1.8f};
    spi_calibrated_clip roll = {"Roll", .pace = {3}};
    spi_calibrated_clip charge = {"Charge", .loops = true, .pace = {3}, .hits.count = 1};
    spi_calibrated_clip capture = {"Run", .pace = {3}};
    ck_assert_float_eq(spi_gait_blend_of(&profile, &roll).gait, 0);
    ck_assert_float_eq(spi_gait_blend_of(&profile, &charge).gait, 0);
    ck_assert_float_eq(spi_gait_blend_of(&profile, &capture).gait, 2);
}

TEST(a_gait_that_is_not_known_is_in_the_usual_proportion) {
    sp_profile unknown = {.height = 1.8f};
    assert_near(blend_of(&unknown, "a", 1).gait, 1, 1e-5);
    assert_near(blend_of(&unknown, "a", 4.75f).gait, 2.5, 1e-5);
    assert_near(blend_of(&unknown, "a", 60).gait, 3, 1e-5);
    sp_profile slow = {.height = 1.8f, .walk_speed = 0.15f};
    assert_near(blend_of(&slow, "Walk_Backwards", 0.35f).gait, 2, 1e-5);
    sp_profile muddled = {.height = 1.8f, .walk_speed = 2, .run_speed = 2, .sprint_speed = 1};
    assert_near(blend_of(&muddled, "a", 2.1f).gait, 3, 1e-5);
    ck_assert_float_eq(blend_of(&unknown, "Crouch_Walk", 1).crouch, 1);
}

static uint32_t bone_of(const engine *self, const char *name) {
    return (uint32_t)spi_clip_rig_bone(&self->sources->skeleton, name);
}

TEST(the_boxes_in_a_hand_together_are_a_weapon) {
    engine self = {0};
    add_boxer(&self);
    uint32_t hand = bone_of(&self, "hand_r");
    const sp_mesh_box boxes[] = {{sizeof *boxes, hand, {-2, -2, 10}, {2, 2, 90}},
                                 {sizeof *boxes, hand, {-3, -3, -10}, {3, 3, 10}}};
    self.character.boxes = boxes;
    self.character.box_count = SPI_COUNT(boxes);
    sp_profile profile = profile_of(&self);
    const sp_region *weapon = &profile.regions[profile.region_count - 1];
    ck_assert_str_eq(weapon->held_by, "right_arm");
    ck_assert_float_eq(weapon->points->offset[2], 90);
    close_engine(&self);
}

TEST(a_described_rig_counts_before_the_one_that_is_found) {
    engine self = {0};
    add_boxer(&self);
    sp_region *fist =
        SP_WITH(sp_region, .name = "fist", .points = &(sp_point){"hand_r"}, .point_count = 1);
    self.character.rig = SP_WITH(sp_profile, .height = 170, .regions = fist, .region_count = 1);
    sp_profile profile = profile_of(&self);
    ck_assert_float_eq(profile.height, 170);
    ck_assert_float_eq(profile.meters_per_unit, 0.01f);
    ck_assert_uint_eq(profile.region_count, 1);
    ck_assert_str_eq(profile.regions->name, "fist");
    ck_assert_uint_eq(profile.foot_count, 0);
    ck_assert_uint_eq(clip_of(&self, 0).footfall_count, 0);

    fist->points = &(sp_point){"hand_rr"};
    expect_refusal(&self.character, SP_MISSING_BONE, "no bone \"hand_rr\"; did you mean");
    self.character.rig = SP_WITH(sp_profile, .height = NAN);
    expect_refusal(&self.character, SP_BAD_PROFILE, "height");
    close_engine(&self);
}

TEST(a_bad_skeleton_is_refused) {
    engine self = {0};
    add_gait(&self, "Walk", 0.4f);
    sp_character good = self.character;
    sp_character *bad = &self.character;
    expect_refusal(NULL, SP_BAD_COMMAND, "the sp_character is NULL");
    expect_refusal(&(sp_character){0}, SP_BAD_COMMAND, "set it to sizeof(sp_character)");
    expect_refusal(&SP_DEFAULT(sp_character), SP_BAD_COMMAND, "no skeleton");
    expect_refusal(SP_WITH(sp_character, .up_axis = 4), SP_BAD_COMMAND, "up_axis");
    expect_refusal(SP_WITH(sp_character, .meters_per_unit = -1), SP_BAD_COMMAND, "meters_per_unit");
    bad->bone_count = 2049;
    expect_refusal(bad, SP_OVER_LIMIT, "2048");
    bad->bone_count = 2;
    bad->parents = (int32_t[]){1, -1};
    expect_refusal(bad, SP_BAD_COMMAND, "bone 0 has the parent 1; put each bone after its parent");
    bad->parents = good.parents;
    const char *const names[] = {NULL, "", "None", "\xff", "a\nb"};
    for (size_t i = 0; i < SPI_COUNT(names); i++) {
        bad->bone_names = (const char *[]){"hips", names[i]};
        expect_refusal(bad, SP_BAD_BONE_NAME, "bone 1 needs a name");
    }
    *bad = good;
    bad->box_count = 1;
    expect_refusal(bad, SP_BAD_COMMAND, "boxes");
    bad->boxes = SP_WITH(sp_mesh_box, .bone = 999);
    expect_refusal(bad, SP_BAD_COMMAND, "boxes[0]: it hangs from bone 999");
    bad->boxes = SP_WITH(sp_mesh_box, .greatest = {0, INFINITY});
    expect_refusal(bad, SP_NOT_FINITE, "boxes[0]: a corner");
    close_engine(&self);
}

TEST(a_bad_clip_is_refused) {
    engine self = {0};
    add_gait(&self, "Walk", 0.4f);
    add_gait(&self, "Run", 0.8f);
    const sp_sampled_clip good = self.clips[1];
    const float *positions = good.positions;
    const float *rotations = good.rotations;
    const uint32_t size = sizeof good;
    const struct {
        sp_sampled_clip clip;
        sp_status status;
        const char *words;
    } rows[] = {
        {{0}, SP_BAD_COMMAND, "clips[1]: its size is 0"},
        {{size}, SP_BAD_COMMAND, "clips[1]: it has no name"},
        {{size, 0, "Walk"}, SP_BAD_COMMAND, "clips[1]: clips[0] is named \"Walk\" too"},
        {{size, 0, "\xff"}, SP_BAD_COMMAND, "UTF-8"},
        {{size, 2, "Run"}, SP_BAD_COMMAND, "clip \"Run\": flags has bits 0x2"},
        {{size, 0, "Run", 2, 0.1, positions}, SP_BAD_COMMAND, "it has no poses"},
        {{size, 0, "Run", 2, 0, positions, rotations}, SP_BAD_COMMAND, "frame_time is 0"},
        {{size, 0, "Run", 2, NAN, positions, rotations}, SP_BAD_COMMAND, "frame_time is nan"},
        {{size, 0, "Run", SIZE_MAX, 0.1, positions, rotations}, SP_OVER_LIMIT, "split the clip"},
    };
    for (size_t i = 0; i < SPI_COUNT(rows); i++) {
        self.clips[1] = rows[i].clip;
        expect_refusal(&self.character, rows[i].status, rows[i].words);
    }
    self.clips[1] = good;
    self.positions[1][self.character.bone_count * 3 * 5] = NAN;
    expect_refusal(&self.character, SP_NOT_FINITE, "clip \"Run\": in frame 5, bone");
    memset(self.rotations[0], 0, 4 * sizeof(float));
    expect_refusal(&self.character, SP_NOT_FINITE, "clip \"Walk\": in frame 0, bone");
    self.character.clip_count = 1025;
    expect_refusal(&self.character, SP_OVER_LIMIT, "1024");
    self.character.clip_count = 0;
    expect_refusal(&self.character, SP_BAD_COMMAND, "no clips");
    close_engine(&self);
}

TEST(a_skeleton_with_no_size_is_refused) {
    const sp_sampled_clip *pose =
        SP_WITH(sp_sampled_clip, 0, "pose", 1, 0, (float[3]){0}, (float[]){0, 0, 0, 1});
    expect_refusal(SP_WITH(sp_character, .bone_names = (const char *[]){"only"},
                           .parents = (int32_t[]){-1}, .bone_count = 1, .clips = pose,
                           .clip_count = 1),
                   SP_BAD_COMMAND, "no height");
}

TEST(results_fit_the_structs_of_other_releases) {
    engine self = {0};
    add_gait(&self, "Walk", 0.4f);
    profile_of(&self);
    sp_measured_clip older = {offsetof(sp_measured_clip, footfalls), .footfall_count = 77};
    ck_assert_int_eq(sp_calibration_clip(self.calibration, 0, &older), SP_OK);
    ck_assert_uint_eq(older.size, offsetof(sp_measured_clip, footfalls));
    ck_assert_float_eq(older.gait, 1);
    ck_assert_uint_eq(older.footfall_count, 77);

    ck_assert_int_eq(sp_calibration_clip(self.calibration, 1, &older), SP_BAD_COMMAND);
    assert_contains(sp_calibration_error(self.calibration), "there is no clip 1");
    ck_assert_int_eq(sp_calibration_profile(self.calibration, NULL), SP_BAD_COMMAND);
    ck_assert_int_eq(sp_calibration_profile(self.calibration, &(sp_profile){0}), SP_BAD_COMMAND);
    close_engine(&self);
}

TEST(no_calibration_is_one_that_had_no_memory) {
    ck_assert_int_eq(sp_calibration_profile(NULL, &SP_DEFAULT(sp_profile)), SP_NO_MEMORY);
    assert_contains(sp_calibration_error(NULL), "no memory");
    sp_calibration_free(NULL);
}
