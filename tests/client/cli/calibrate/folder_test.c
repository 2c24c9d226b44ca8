/* The command on a folder of clips, and on a profile that is already there. */
#include <ftw.h>
#include <jansson.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/client/calibration/creature.h"
#include "tests/client/cli/program.h"
#include "tests/support/test.h"

static test_program program;
static char folder[] = "/tmp/folder-XXXXXX";
static json_t *loaded;

static void add_clip(const char *path, float speed) {
    creature_write_bvh((creature){.legs = 4, .speed = speed}, path);
}

static void add_text(const char *path, const char *text) {
    FILE *file = fopen(path, "we");
    ck_assert_ptr_nonnull(file);
    ck_assert_int_ge(fputs(text, file), 0);
    ck_assert_int_eq(fclose(file), 0);
}

/* A body whose one arm swings out in the second of four frames. `tip` is what hangs from the hand.
 */
static void add_jab(const char *path, const char *tip, int size, double frame_time) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 0 JOINT b { OFFSET 0 %d 0 CHANNELS 1 "
                   "Xrotation JOINT c { OFFSET %d %d 0 CHANNELS 0 %s } } }\n"
                   "MOTION\nFrames: 4\nFrame Time: %g\n0\n0\n90\n90\n",
                   size, size, size, tip, frame_time);
    add_text(path, text);
}

static void start(void) {
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
    ck_assert_int_eq(mkdir("clips", 0700), 0);
}

static void start_with_gaits(void) {
    start();
    add_clip("clips/great sword walk (2).bvh", 0.7f);
    add_clip("clips/great sword walk.bvh", 1);
    add_clip("clips/hero@run.BVH", 2);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void finish(void) {
    json_decref(loaded);
    ck_assert_int_eq(nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
}

static int run(const char *const *arguments) {
    memset(&program, 0, sizeof program);
    return program_run(&program, arguments);
}

static int calibrate(void) {
    return run(ARGUMENTS("calibrate", "clips", "--output", "hero.json", "--json"));
}

/* Each lasts until the next call of either. */
static json_t *profile(void) {
    json_decref(loaded);
    return loaded = json_load_file("hero.json", 0, NULL);
}

static json_t *report(void) {
    json_decref(loaded);
    return loaded = json_loads(program.output, 0, NULL);
}

static void save_profile(void) {
    ck_assert_int_eq(json_dump_file(loaded, "hero.json", 0), 0);
}

static double number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static double speed(const char *key) {
    return number(json_object_get(profile(), "locomotion"), key);
}

static size_t action_count(void) {
    return json_array_size(json_object_get(profile(), "actions"));
}

TEST(a_folder_gives_one_profile_and_what_is_no_clip_is_ignored) {
    start_with_gaits();
    add_text("clips/hero@run.BVH.meta", "guid: 1");
    add_text("clips/._hero@run.bvh", "x");
    creature_write_bvh((creature){.legs = 4, .single_pose = true}, "clips/T-Pose.bvh");
    ck_assert_int_eq(calibrate(), 0);
    assert_contains(program.errors, "Measuring 4 of 4: hero@run.BVH\n");
    ck_assert_uint_eq(json_array_size(report()), 4);
    assert_near(speed("walk_speed"), 1, 0.03);
    assert_near(speed("run_speed"), 2, 0.06);
    finish();
}

TEST(a_bad_file_and_another_skeleton_are_named_and_skipped) {
    start_with_gaits();
    add_text("clips/broken.fbx", "nothing");
    creature_write_bvh((creature){.legs = 8, .speed = 3}, "clips/a spider.bvh");
    ck_assert_int_eq(calibrate(), 1);
    assert_contains(program.errors, "Skipped clips/broken.fbx: ");
    assert_contains(program.errors, "Skipped clips/a spider.bvh: it has another skeleton");
    assert_contains(program.errors, "skipped 2 of 5 files");
    ck_assert_uint_eq(json_array_size(report()), 3);
    assert_near(speed("walk_speed"), 1, 0.03);
    finish();
}

TEST(a_character_with_no_animation_is_no_fault) {
    start_with_gaits();
    add_text("clips/hero.gltf",
             "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], "
             "\"nodes\": [{\"name\": \"a\", \"children\": [1]}, {\"name\": \"b\"}], "
             "\"skins\": [{\"joints\": [0, 1]}]}");
    ck_assert_int_eq(calibrate(), 0);
    assert_contains(program.errors, "clips/hero.gltf has no animation");
    finish();
}

TEST(leaf_bones_may_differ_but_not_the_size) {
    start();
    add_jab("clips/a.bvh", "JOINT d { OFFSET 1 0 0 CHANNELS 0 }", 1, 0.2);
    add_jab("clips/b.bvh", "", 1, 0.2);
    add_jab("clips/c.bvh", "", 100, 0.2);
    ck_assert_int_eq(calibrate(), 1);
    assert_contains(program.errors, "clips/c.bvh: its skeleton is 100 times");
    ck_assert_uint_eq(json_array_size(report()), 2);
    finish();
}

TEST(a_folder_with_no_clip_is_refused_and_one_within_is_named) {
    start_with_gaits();
    ck_assert_int_eq(run(ARGUMENTS("calibrate", ".")), 1);
    assert_contains(program.errors, "./clips is a folder within");
    assert_contains(program.errors, ". has no .bvh");
    finish();
}

TEST(one_clip_is_chosen_among_many_files_and_the_others_keep_their_speeds) {
    start_with_gaits();
    ck_assert_int_eq(calibrate(), 0);
    ck_assert_int_eq(
        run(ARGUMENTS("calibrate", "clips", "--clip", "run", "--json", "--output", "hero.json")),
        0);
    ck_assert_uint_eq(json_array_size(report()), 1);
    assert_near(speed("walk_speed"), 1, 0.03);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", "clips", "--clip", "fly")), 1);
    assert_contains(program.errors, "\"fly\"");
    finish();
}

TEST(each_foot_of_a_loop_lands_once_and_lifts_once) {
    start();
    add_clip("clips/walk.bvh", 1);
    ck_assert_int_eq(calibrate(), 0);
    const json_t *clip = json_array_get(report(), 0);
    int counts[4][2] = {0};
    double before = 0;
    size_t i = 0;
    json_t *each = NULL;
    json_array_foreach(json_object_get(clip, "footfalls"), i, each) {
        const char *foot = json_string_value(json_object_get(each, "foot"));
        counts[foot[1] - '0'][json_is_true(json_object_get(each, "down"))]++;
        ck_assert(number(each, "time") >= before && number(each, "time") <= 1);
        before = number(each, "time");
        assert_near(number(each, "frame"), before * number(clip, "frame_rate"), 0.51);
    }
    ck_assert_mem_eq(counts, ((int[]){1, 1, 1, 1, 1, 1, 1, 1}), sizeof counts);
    finish();
}

TEST(what_is_left_out_is_said) {
    start();
    add_jab("clips/jab.bvh", "", 1, 0.2);
    add_jab("jab.bvh", "", 1, 0.2);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", "clips", "jab.bvh", "--json")), 0);
    assert_contains(program.errors, "\"jab\" in jab.bvh: an earlier clip has that name");
    char text[512] = "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xrotation JOINT b { OFFSET 0 1 0 "
                     "CHANNELS 0 } }\nMOTION\nFrames: 62\nFrame Time: 10\n";
    for (size_t frame = 0, size = strlen(text); frame < 62; frame++) {
        size += (size_t)snprintf(text + size, sizeof text - size, "0\n");
    }
    add_text("slow.bvh", text);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", "slow.bvh", "--json")), 0);
    assert_contains(program.errors, "all but the first ten minutes of \"slow\"");
    finish();
}

TEST_EACH(a_correction_outlasts_later_calibrations_and_the_rest_is_measured_anew, 2) {
    start_with_gaits();
    ck_assert_int_eq(calibrate(), 0);
    json_object_set_new(json_object_get(profile(), "locomotion"), "walk_speed", json_real(1.25));
    json_object_set_new(loaded, "name", json_string("Héros"));
    save_profile();
    bool has_record = _i == 0;
    ck_assert(has_record || unlink("hero.json.measured") == 0);
    add_clip("clips/hero@run.BVH", 1.6f);
    for (int again = 0; again < 2; again++) {
        ck_assert_int_eq(calibrate(), 0);
        assert_contains(program.errors, "Kept locomotion.walk_speed as hero.json has it: 1.25,");
        assert_near(speed("walk_speed"), 1.25, 1e-6);
        assert_near(speed("run_speed"), has_record ? 1.6 : 2, 0.08);
        ck_assert_str_eq(json_string_value(json_object_get(loaded, "name")), "Héros");
    }
    finish();
}

TEST(a_deleted_action_stays_deleted_and_a_new_one_is_added) {
    start();
    add_jab("clips/jab.bvh", "", 1, 0.2);
    ck_assert_int_eq(calibrate(), 0);
    ck_assert_uint_eq(action_count(), 1);
    json_object_del(loaded, "actions");
    save_profile();
    add_jab("clips/hook.bvh", "", 1, 0.2);
    ck_assert_int_eq(calibrate(), 0);
    assert_contains(program.errors, "Kept actions.jab out");
    assert_contains(program.errors, "Added actions.hook");
    ck_assert_int_eq(calibrate(), 0);
    ck_assert_uint_eq(action_count(), 1);
    finish();
}

TEST(an_output_that_is_no_profile_is_left_alone) {
    start_with_gaits();
    add_text("hero.json", "{\"hieght\": 2}");
    ck_assert_int_eq(calibrate(), 1);
    assert_contains(program.errors, "cannot keep what hero.json holds");
    assert_near(number(profile(), "hieght"), 2, 1e-9);
    finish();
}

TEST(a_described_rig_is_measured_with_and_stays) {
    start_with_gaits();
    add_text("rig.json",
             "{\"feet\": [{\"name\": \"near\", \"points\": [{\"bone\": \"c0\"}]}, "
             "{\"name\": \"far\", \"points\": [{\"bone\": \"c1\", \"offset\": [0, 0, 0.01]}]}]}");
    ck_assert_int_eq(
        run(ARGUMENTS("calibrate", "clips", "--profile", "rig.json", "--output", "hero.json")), 0);
    assert_contains(program.output, "feet     near, far\n");
    ck_assert_int_eq(calibrate(), 0);
    assert_contains(program.output, "\"foot\":\"far\"");
    assert_near(speed("walk_speed"), 1, 0.05);
    ck_assert_uint_eq(json_array_size(json_object_get(loaded, "feet")), 2);
    finish();
}

TEST(a_profile_of_another_character_is_refused) {
    start_with_gaits();
    add_text("rig.json", "{\"height\": 180}");
    ck_assert_int_eq(run(ARGUMENTS("calibrate", "clips", "--profile", "rig.json")), 1);
    assert_contains(program.errors, "rig.json does not fit the clips: its height is 180");
    add_text("rig.json", "{\"feet\": [{\"name\": \"hoof\", \"points\": [{\"bone\": \"Hoof\"}]}]}");
    ck_assert_int_eq(run(ARGUMENTS("calibrate", "clips", "--profile", "rig.json")), 1);
    assert_contains(program.errors, "no bone \"Hoof\"");
    finish();
}
