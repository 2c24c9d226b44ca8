#include "client/cli/profile/profile_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <uchar.h>

#include "client/cli/profile/profile_json.h"
#include "client/clips/demo_motion.h"
#include "proto/wire/profile.h"
#include "tests/support/test.h"

/* As the first release wrote them. They never change: users have such files. */
static const char *const STORED[] = {"tests/fixtures/profile-0.1.json",
                                     "tests/fixtures/profile-0.1.bin"};
static const char *const STORED_ACTIONS[] = {"tests/fixtures/profile-0.1-actions.json",
                                             "tests/fixtures/profile-0.1-actions.bin"};
static const char *const STORED_HITS[] = {"tests/fixtures/profile-0.1-hits.json",
                                          "tests/fixtures/profile-0.1-hits.bin"};

static spi_profile_file file;
static spi_error error;
static char content[4096];

static size_t read_content(const char *path) {
    FILE *stream = fopen(path, "rbe");
    ck_assert_ptr_nonnull(stream);
    size_t size = fread(content, 1, sizeof content - 1, stream);
    fclose(stream);
    content[size] = '\0';
    return size;
}

static const spi_profile *load(const char *source, const spi_performance *performance) {
    ck_assert_msg(spi_profile_file_load(source, performance, &file, &error), "%s", error.message);
    return file.profile;
}

static bool read_json(const char *json, const spi_performance *performance) {
    return spi_profile_file_read("rigs/hero.json", json, strlen(json), performance, &file, &error);
}

static spi_performance *demo(void) {
    static spi_clip clip;
    static spi_performance performance;
    ck_assert(spi_demo_motion(&clip, NULL) && spi_performance_open(&performance, &clip, NULL));
    return &performance;
}

TEST(a_profile_may_be_utf16) {
    static const char16_t wide[] = u"\uFEFF{\"name\": \"기사\"}";
    ck_assert(spi_profile_file_read("a", wide, sizeof wide - sizeof *wide, NULL, &file, &error));
    ck_assert_str_eq(file.profile->name, "기사");
    spi_profile_file_free(&file);
}

TEST_EACH(a_stored_profile_still_opens, SPI_COUNT(STORED)) {
    const spi_profile *profile = load(STORED[_i], NULL);
    ck_assert_str_eq(profile->name, "knight");
    ck_assert_int_eq(profile->up_axis, SP_AXIS_Y);
    ck_assert_float_eq(profile->regions[1].points[0].offset[1], 0.75f);
    ck_assert_str_eq(profile->bones[profile->regions[1].relative_to], "pelvis");
    ck_assert_int_eq(profile->locomotion.mode, SP_RATE_MODE_MEASURED);
    ck_assert_uint_eq(file.size, read_content(STORED[1]));
    ck_assert_mem_eq(file.bytes, content, file.size);
}

static void assert_written_back_as(const char *path) {
    spi_owned_spec owned = {0};
    ck_assert_int_eq(spi_read_profile(file.bytes, file.size, &owned, &error), SP_OK);
    content[read_content(path) - 1] = '\0';
    char *json = spi_profile_spec_json(&owned.spec);
    ck_assert_str_eq(json, content);
    free(json);
    spi_owned_spec_free(&owned);
}

TEST(every_field_of_a_spec_is_written_back) {
    load(STORED[1], NULL);
    assert_written_back_as(STORED[0]);
}

TEST_EACH(stored_actions_still_open_and_are_written_back, SPI_COUNT(STORED_ACTIONS)) {
    const spi_action *action = spi_profile_find_action(load(STORED_ACTIONS[_i], NULL), "one_two");
    ck_assert_uint_eq(action->strike_count, 2);
    ck_assert_float_eq(action->strikes[1].peak, 0.717f);
    ck_assert_uint_eq(file.size, read_content(STORED_ACTIONS[1]));
    ck_assert_mem_eq(file.bytes, content, file.size);
    assert_written_back_as(STORED_ACTIONS[0]);
}

TEST_EACH(stored_hits_still_open_and_are_written_back, SPI_COUNT(STORED_HITS)) {
    const spi_profile *profile = load(STORED_HITS[_i], NULL);
    const spi_action *lunge = spi_profile_find_action(profile, "lunge");
    ck_assert(lunge->hit_count == 1 && lunge->hits[0].close == 0.417f &&
              lunge->confidence == 0.75f);
    ck_assert(spi_profile_find_action(profile, "salute")->no_attack);
    ck_assert_float_eq(profile->spec.forward[0], 1);
    ck_assert_str_eq(profile->spec.regions[1].held_by, "arm");
    ck_assert_uint_eq(file.size, read_content(STORED_HITS[1]));
    ck_assert_mem_eq(file.bytes, content, file.size);
    assert_written_back_as(STORED_HITS[0]);
}

TEST(defaults_are_not_written) {
    char *json = spi_profile_spec_json(&(sp_profile){.height = 2});
    ck_assert_str_eq(json, "{\n  \"height\": 2\n}");
    free(json);
}

TEST(a_compiled_profile_needs_no_extension_and_must_be_whole) {
    size_t size = read_content(STORED[1]);
    ck_assert(!spi_profile_file_read("pipe", content, size - 1, NULL, &file, &error));
    ck_assert_str_eq(error.message, "pipe: it is neither JSON nor a whole compiled profile");
    ck_assert(spi_profile_file_read("pipe", content, size, NULL, &file, &error));
}

TEST(a_profile_with_no_name_is_named_after_its_file) {
    ck_assert(read_json("\n{}", NULL));
    ck_assert_str_eq(file.profile->name, "hero");
    ck_assert_uint_eq(file.size, 6);
    ck_assert_mem_eq(file.bytes, "\n\4hero", 6);
}

static const struct {
    const char *name;
    sp_axis up;
    float meters_per_unit;
} ENGINES[] = {{"unreal", SP_AXIS_Z, 0.01f},
               {"Unity", SP_AXIS_Y, 1},
               {"godot", SP_AXIS_Y, 1},
               {"glTF", SP_AXIS_Y, 1}};

TEST_EACH(a_preset_has_its_engines_units_and_axis, SPI_COUNT(ENGINES)) {
    const spi_profile *profile = load(ENGINES[_i].name, NULL);
    ck_assert_int_eq(profile->up_axis, ENGINES[_i].up);
    ck_assert_float_eq(profile->meters_per_unit, ENGINES[_i].meters_per_unit);
}

static void assert_same_curve(const sp_curve *got, const sp_curve *wanted, float unit) {
    for (int step = 0; step < 40; step++) {
        double speed = 0.1 * step / unit;
        assert_near(spi_curve_value(got, speed), spi_curve_value(wanted, speed), 1e-5);
    }
}

TEST_EACH(the_als_preset_is_als_in_the_units_of_any_clip, 2) {
    spi_performance *performance = demo();
    float unit = _i == 0 ? 0.01f : 1;
    performance->meters_per_unit = unit;
    spi_als_keys keys;
    spi_locomotion_settings wanted = spi_als_preset(unit, &keys);
    const spi_locomotion_settings *got = &load("als", performance)->locomotion;
    assert_near(got->walk_speed, wanted.walk_speed, 1e-3);
    assert_near(got->run_speed, wanted.run_speed, 1e-3);
    assert_near(got->sprint_speed, wanted.sprint_speed, 1e-3);
    assert_near(got->crouch_speed, wanted.crouch_speed, 1e-3);
    assert_same_curve(&got->walk_stride, &wanted.walk_stride, unit);
    assert_same_curve(&got->run_stride, &wanted.run_stride, unit);
    assert_same_curve(&got->crouch_stride, &wanted.crouch_stride, unit);
}

TEST(a_clip_gives_what_the_profile_leaves_out) {
    spi_performance *performance = demo();
    performance->up = 1;
    ck_assert(read_json("{}", performance));
    ck_assert_uint_eq(file.profile->region_count, 7);
    ck_assert_uint_eq(file.profile->foot_count, 2);
    ck_assert_int_eq(file.profile->up_axis, SP_AXIS_Y);
    ck_assert_float_eq(file.profile->height, performance->height);
}

TEST(a_clip_gives_only_the_legs_that_keep_their_lengths) {
    spi_performance *performance = demo();
    const spi_clip *clip = performance->clip;
    for (size_t frame = 0; frame < clip->frame_count / 2; frame++) {
        spi_clip_frame(clip, frame)[performance->rig.left.foot].position[2] -= 20;
    }
    ck_assert(read_json("{\"locomotion\": {\"plant_feet\": true}}", performance));
    const sp_foot *feet = file.profile->spec.feet;
    ck_assert_uint_eq(file.profile->region_count, 7);
    ck_assert_str_eq(feet[0].points[0].bone, "foot_l");
    ck_assert_ptr_null(feet[0].hip);
    ck_assert_str_eq(feet[1].knee, "calf_r");
}

TEST(what_the_profile_says_outranks_the_clip) {
    ck_assert(read_json("{\"upAxis\": \"x\", \"metersPerUnit\": 2, \"height\": 3, \"regions\": "
                        "[{\"name\": \"arm\", \"points\": [{\"bone\": \"HAND_R\"}]}], "
                        "\"locomotion\": {\"walk_speed\": 4}}",
                        demo()));
    ck_assert_int_eq(file.profile->up_axis, SP_AXIS_X);
    ck_assert_float_eq(file.profile->meters_per_unit, 2);
    ck_assert_float_eq(file.profile->height, 3);
    ck_assert_float_eq(file.profile->locomotion.walk_speed, 4);
    ck_assert_uint_eq(file.profile->region_count, 1);
    ck_assert_uint_eq(file.profile->foot_count, 0);
}

static const char *const WRONG[][2] = {
    {"{\"regions\": [{}, {}, {\"points\": [{\"bnoe\": \"a\"}]}]}",
     "rigs/hero.json: regions[2].points[0].bnoe: there is no such field; did you mean \"bone\"?"},
    {"{\"up_axis\": \"w\"}", "up_axis: it is the text \"w\"; give one of X, Y, Z"},
    {"{\"remarks\": 1}", "remarks: there is no such field; the fields here are name, up_axis"},
    {"{\"height\": -1}", "height is -1; give a positive number"},
    {"{\"regions\": [{\"name\": \"arm\", \"points\": [{\"bone\": \"hnad_r\"}]}]}",
     "region \"arm\": the clip has no bone \"hnad_r\"; did you mean \"hand_r\"?"},
    {"{\"feet\": [{\"name\": \"l\", \"points\": [{\"bone\": \"a_long_prefix:foot_l\"}]}]}",
     "foot \"l\": the clip has no bone \"a_long_prefix:foot_l\"; did you mean \"foot_l\"?"},
    {"{\"feet\": [{\"name\": \"l\", \"points\": [{\"bone\": \"xxx\"}, {\"bone\": \"yyy\"}]}]}",
     "no bone \"xxx\" (nor 1 more of those required), and none like it"},
    {"{\"feet\": [{\"name\": \"l\", \"points\": [{\"bone\": \"foot_l\"}], \"hip\": \"thigh_l\", "
     "\"knee\": \"claf_l\"}], \"locomotion\": {\"plant_feet\": true}}",
     "foot \"l\": the clip has no bone \"claf_l\"; did you mean \"calf_l\"?"},
};

TEST_EACH(a_wrong_profile_is_refused_with_its_cause, SPI_COUNT(WRONG)) {
    ck_assert(!read_json(WRONG[_i][0], demo()));
    assert_contains(error.message, WRONG[_i][1]);
    ck_assert_ptr_null(file.profile);
}

static const char *const UNREADABLE[][2] = {
    {"unrael", "unrael: there is no such file, and a preset is unreal, unity"},
    {"absent.json", "absent.json: cannot open it: No such file"},
    {"tests", "tests: cannot read it: Is a directory"},
    {"/dev/null", "it is empty"},
    {"/dev/zero", "over the limit of 4 MiB"},
};

TEST_EACH(a_source_that_cannot_be_read_is_named, SPI_COUNT(UNREADABLE)) {
    ck_assert(!spi_profile_file_load(UNREADABLE[_i][0], NULL, &file, &error));
    assert_contains(error.message, UNREADABLE[_i][1]);
}
