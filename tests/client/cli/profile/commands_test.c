#include <stdlib.h>
#include <unistd.h>

#include "tests/client/cli/program.h"
#include "tests/support/test.h"

#define KNIGHT "tests/fixtures/profile-0.1.json"
#define BOXER "tests/fixtures/profile-0.1-actions.json"

static test_program program;

static int run(const char *const *arguments) {
    memset(&program, 0, sizeof program);
    return program_run(&program, arguments);
}

/* Fills in the Xs of `path`, which ends in an extension of three letters. */
static void write_scratch(char *path, const char *text) {
    int descriptor = mkstemps(path, 4);
    ck_assert_int_eq(write(descriptor, text, strlen(text)), (ssize_t)strlen(text));
    close(descriptor);
}

TEST(check_says_what_a_profile_resolves_to) {
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", KNIGHT)), 0);
    assert_contains(program.output, "knight: Y up, 1 m a unit, 1.9 units (1.9 m) tall\n");
    assert_contains(program.output, "hand_r + (0, 0.75, -0.125) with weight 3, lowerarm_r; "
                                    "relative to pelvis; sensitivity 0.5; in world space\n");
    assert_contains(program.output, "  hand_r  lowerarm_r  pelvis  foot_l  ball_l\n");
    assert_contains(program.output, " ONSET PEAK\n");
    assert_contains(program.output, " 1.4 units/s; a stride curve of 2 keys\n");
}

TEST(json_has_the_defaults_filled_in) {
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", "unity", "--json")), 0);
    assert_contains(program.output, "{\"profile\":{\"name\":\"unity\",\"up_axis\":\"AXIS_Y\","
                                    "\"meters_per_unit\":1,\"height\":1.8,");
    assert_contains(program.output, "\"walk_speed\":1.5,");
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", KNIGHT, "--json")), 0);
    assert_contains(program.output, "{\"bone\":\"lowerarm_r\",\"weight\":1}");
    assert_contains(
        program.output,
        "\"required_bones\":[\"hand_r\",\"lowerarm_r\",\"pelvis\",\"foot_l\",\"ball_l\"]}\n");
}

TEST(check_numbers_the_hits_and_tells_no_attack_from_hits_to_learn) {
    char path[] = "/tmp/sixphase-test-XXXXXX";
    int file = mkstemp(path);
    dprintf(
        file, "%s",
        "{\"regions\": [{\"name\": \"fist\", \"points\": [{\"bone\": \"hand_r\"}]}], \"actions\": ["
        "{\"context\": \"combo\", \"confidence\": 0.75, \"hits\": ["
        "{\"region\": \"fist\", \"open\": 0.5, \"close\": 0.75, \"strength\": 4},"
        "{\"region\": \"fist\", \"open\": 0.125, \"close\": 0.25, \"strength\": 3}]},"
        "{\"context\": \"dodge\", \"no_attack\": true}, {\"context\": \"hook\"}]}");
    close(file);
    int status = run(ARGUMENTS("profile", "check", path));
    unlink(path);
    ck_assert_int_eq(status, 0);
    assert_contains(program.output, "combo    75%  fist                1  0.125  0.250       3.00\n"
                                    "              fist                2  0.500  0.750       4.00\n"
                                    "dodge         no attack\n"
                                    "hook          hits are learned\n");
}

TEST(check_shows_the_actions) {
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", BOXER)), 0);
    assert_contains(program.output, "feint    no strikes");
    assert_contains(program.output, "one_two  fist        0.125  0.250  0.375       3.50\n");
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", BOXER, "--json")), 0);
    assert_contains(
        program.output,
        "{\"region\":\"fist\",\"start\":0.6,\"peak\":0.717,\"end\":0.8,\"strength\":4}");
}

TEST(a_compiled_preset_prints_as_a_starting_point) {
    char path[] = "/tmp/sixphase-XXXXXX.bin";
    write_scratch(path, "");
    ck_assert_int_eq(run(ARGUMENTS("profile", "compile", "godot", "--output", path)), 0);
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", path, "--print")), 0);
    unlink(path);
    ck_assert_str_eq(
        program.output,
        "{\n  \"name\": \"godot\",\n  \"up_axis\": \"AXIS_Y\",\n  \"meters_per_unit\": 1\n}\n");
}

TEST(a_failed_compile_loses_nothing) {
    char path[] = "/tmp/sixphase-XXXXXX.txt";
    write_scratch(path, "{\"name\": \"kept\"}");
    ck_assert_int_eq(run(ARGUMENTS("profile", "compile", path, "--output", path)), 2);
    ck_assert_int_eq(run(ARGUMENTS("profile", "compile", "README.md", "--output", path)), 1);
    assert_contains(program.errors, "README.md: line 1");
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", path, "--print")), 0);
    unlink(path);
    assert_contains(program.output, "kept");
}

TEST(against_a_clip_a_missing_bone_fails_and_other_units_are_doubted) {
    char path[] = "/tmp/sixphase-XXXXXX.bvh";
    write_scratch(path, "HIERARCHY\nROOT pelvis\n{\nOFFSET 0 0 0\n"
                        "CHANNELS 3 Xposition Yposition Zposition\n"
                        "JOINT hand_l\n{\nOFFSET 0 170 0\nCHANNELS 0\n"
                        "End Site\n{\nOFFSET 0 1 0\n}\n}\n}\n"
                        "MOTION\nFrames: 2\nFrame Time: 0.1\n0 0 0\n0 0 0\n");
    char other[] = "/tmp/sixphase-XXXXXX.txt";
    write_scratch(other, "{\"up_axis\": \"x\", \"height\": 2, \"meters_per_unit\": 1, "
                         "\"regions\": [{\"name\": \"root\"}]}");
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", KNIGHT, "--against", path)), 1);
    assert_contains(program.errors, "did you mean \"hand_l\"?");
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", other, "--against", path)), 0);
    unlink(path);
    unlink(other);
    assert_contains(program.output, "check up_axis");
    assert_contains(program.output, "check height");
    assert_contains(program.output, "check meters_per_unit");
}

TEST(check_shows_the_legs_and_doubts_one_that_stretches) {
    char clip[] = "/tmp/sixphase-XXXXXX.bvh";
    write_scratch(clip, "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 0\n"
                        "JOINT b\n{\nOFFSET 0 -40 0\nCHANNELS 0\nJOINT c\n{\nOFFSET 0 0 0\n"
                        "CHANNELS 3 Xposition Yposition Zposition\n}\n}\n}\n"
                        "MOTION\nFrames: 3\nFrame Time: 0.1\n0 -40 0\n0 -45 0\n0 -50 0\n");
    char path[] = "/tmp/sixphase-XXXXXX.txt";
    write_scratch(path, "{\"locomotion\": {\"plant_feet\": true}, \"feet\": ["
                        "{\"name\": \"l\", \"points\": [{\"bone\": \"c\"}], \"hip\": \"a\", "
                        "\"knee\": \"b\"}, {\"name\": \"r\", \"points\": [{\"bone\": \"c\"}]}]}");
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", path, "--against", clip)), 0);
    assert_contains(program.output, " c; hip a, knee b\n");
    assert_contains(program.output, " c; no hip and knee, so its reach is unknown\n");
    assert_contains(program.output, "  plant_feet        on\n");
    assert_contains(program.output, "The foot l does not hang from two rigid bones");
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", path, "--json")), 0);
    unlink(path);
    unlink(clip);
    assert_contains(program.output, "\"hip\":\"a\",\"knee\":\"b\"");
    assert_contains(program.output, "\"plant_feet\":true");
    assert_contains(program.output, "\"required_bones\":[\"c\",\"a\",\"b\"]");
}

TEST(a_space_around_a_bone_is_pointed_out) {
    char path[] = "/tmp/sixphase-XXXXXX.txt";
    write_scratch(path, "{\"feet\": [{\"name\": \"l\", \"points\": [{\"bone\": \"toe \"}]}]}");
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", path)), 0);
    unlink(path);
    assert_contains(program.output, "\"toe \" begins or ends with a space");
}

TEST(options_that_do_not_go_together_are_misuse) {
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", "als", "--json", "--print")), 2);
    ck_assert_int_eq(run(ARGUMENTS("profile", "check", "als", "--clip", "walk")), 2);
}

TEST(against_a_file_of_many_clips_none_need_be_named) {
#define CLIP(name)                                                                                 \
    "{\"name\":\"" name "\",\"samplers\":[{\"input\":0,\"output\":1}],"                            \
    "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}"
    char path[] = "/tmp/sixphase-XXXXXX.txt";
    write_scratch(
        path, "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":["
              "{\"name\":\"hips\",\"children\":[1]},{\"name\":\"leg\",\"translation\":[0,-1,0]}],"
              "\"buffers\":[{\"byteLength\":32,\"uri\":\"data:application/octet-stream;base64,"
              "AAAAAAAAgD8AAAAAAACAPwAAAAAAAIA/AACAPwAAAAA=\"}],"
              "\"bufferViews\":[{\"buffer\":0,\"byteLength\":32}],\"accessors\":["
              "{\"bufferView\":0,\"componentType\":5126,\"type\":\"SCALAR\",\"count\":2},"
              "{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":2,"
              "\"byteOffset\":8}],\"animations\":[" CLIP("walk") "," CLIP("run") "]}");
    run(ARGUMENTS("profile", "check", KNIGHT, "--against", path));
    assert_contains(program.errors, "hand_r");
    run(ARGUMENTS("profile", "check", KNIGHT, "--against", path, "--clip", "swim"));
    assert_contains(program.errors, "the file has: walk, run");
    unlink(path);
}
