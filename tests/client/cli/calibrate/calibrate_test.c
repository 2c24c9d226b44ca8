#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/client/calibration/creature.h"
#include "tests/client/cli/program.h"
#include "tests/support/test.h"

static test_program program;
static char folder[] = "/tmp/calibrate-XXXXXX";
static char clip[64];
static char profile[64];

static void start(float speed) {
    ck_assert_ptr_nonnull(mkdtemp(folder));
    (void)snprintf(clip, sizeof clip, "%s/walk.bvh", folder);
    (void)snprintf(profile, sizeof profile, "%s/beast.json", folder);
    creature_write_bvh((creature){.legs = 4, .speed = speed}, clip);
}

static void finish(void) {
    ck_assert_int_eq(unlink(clip), 0);
    ck_assert_int_eq(rmdir(folder), 0);
}

static int run(const char *const *arguments) {
    memset(&program, 0, sizeof program);
    return program_run(&program, arguments);
}

TEST(json_is_a_list_with_an_object_for_each_clip) {
    start(1);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", clip, "--json")), 0);
    json_t *list = json_loads(program.output, 0, NULL);
    const char *name = NULL;
    const char *region = NULL;
    json_t *feet = NULL;
    double speed = 0;
    double height = 0;
    ck_assert_int_eq(json_unpack(list, "[{ss sF sF s[s] so}!]", "clip", &name, "ground_speed",
                                 &speed, "height", &height, "regions", &region, "feet", &feet),
                     0);
    ck_assert_str_eq(name, "walk");
    ck_assert_str_eq(region, "root");
    assert_near(speed, 1, 0.03);
    assert_near(height, 1.65, 0.2);
    ck_assert_uint_eq(json_array_size(feet), 4);
    json_decref(list);
    finish();
}

TEST(the_table_names_the_feet_and_the_speed_that_a_clip_gives) {
    start(1);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", clip, "--clip", "WALK")), 0);
    assert_contains(program.output, "feet     c0, c1, c2, c3\n");
    assert_contains(program.output, "knees    none, as no foot hangs from two rigid bones\n");
    assert_contains(program.output, "in place  walk_speed");
    finish();
}

TEST(clips_that_go_nowhere_are_listed_without_a_table) {
    start(0);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", clip)), 0);
    assert_contains(program.output, "1 clip goes nowhere:\n  speed 0  walk\n");
    ck_assert_ptr_null(strstr(program.output, "units/s"));
    finish();
}

TEST(the_profile_that_is_written_passes_the_check) {
    start(1);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", clip, "--output", profile)), 0);
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", profile)), 0);
    json_t *written = json_load_file(profile, 0, NULL);
    const char *mode = NULL;
    double speed = 0;
    ck_assert_int_eq(
        json_unpack(written, "{s{ss sF}}", "locomotion", "mode", &mode, "walk_speed", &speed), 0);
    ck_assert_str_eq(mode, "RATE_MODE_MEASURED");
    assert_near(speed, 1, 0.03);
    json_decref(written);
    ck_assert_int_eq(unlink(profile), 0);
    (void)snprintf(profile, sizeof profile, "%s/beast.json.measured", folder);
    ck_assert_int_eq(unlink(profile), 0);
    finish();
}

TEST(an_unknown_clip_is_refused_and_nothing_is_written) {
    start(1);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", clip, "--clip", "fly", "--output", profile)), 1);
    assert_contains(program.errors, "fly");
    ck_assert_int_ne(access(profile, F_OK), 0);
    finish();
}

TEST(the_clip_is_never_overwritten) {
    start(1);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", clip, "--output", clip)), 2);
    assert_contains(program.errors, "would overwrite the clip");
    ck_assert_int_eq(run(ARGUMENTS("calibrate", clip)), 0);
    finish();
}
