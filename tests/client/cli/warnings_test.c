#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "tests/client/cli/program.h"
#include "tests/support/test.h"

static test_program program;
static char clip[32];
static char profile[32];

static void write_scratch(char path[32], const char *text) {
    (void)snprintf(path, 32, "/tmp/sixphase-XXXXXX");
    int descriptor = mkstemp(path);
    ck_assert_int_eq(write(descriptor, text, strlen(text)), (ssize_t)strlen(text));
    close(descriptor);
}

/* On a post of 150 cm with Y up, which has three frames. */
static void run(int declared_frames, const char *json, const char *const *arguments) {
    char bvh[512];
    (void)snprintf(bvh, sizeof bvh,
                   "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n"
                   "End Site\n{\nOFFSET 0 150 0\n}\n}\n"
                   "MOTION\nFrames: %d\nFrame Time: 0.1\n0\n0\n0\n",
                   declared_frames);
    write_scratch(clip, bvh);
    write_scratch(profile, json);
    memset(&program, 0, sizeof program);
    int status = program_run(&program, arguments);
    unlink(clip);
    unlink(profile);
    ck_assert_msg(status == 0, "%s", program.errors);
}

#define PROFILE(fields) "{" fields "\"regions\": [{\"name\": \"root\"}]}"

static const char *const commands[][7] = {
    {"play", clip, "--fast", "--profile", profile},
    {"profile", "check", profile, "--against", clip, "--json"},
    {"profile", "check", profile, "--against", clip, "--print"},
};

TEST_EACH(a_whole_clip_and_a_profile_that_fits_get_no_warning, SPI_COUNT(commands)) {
    run(4, PROFILE("\"up_axis\": \"Y\", \"meters_per_unit\": 0.01, "), commands[_i]);
    ck_assert_str_eq(program.errors, "");
}

TEST_EACH(another_up_axis_and_other_units_are_warned_of, SPI_COUNT(commands)) {
    run(3, PROFILE("\"up_axis\": \"Z\", \"meters_per_unit\": 1, "), commands[_i]);
    assert_contains(program.errors, "warning: the clip seems to have Y up, and the profile has Z");
    assert_contains(program.errors, "units seem to be 0.01 m, and the profile's are 1 m");
}

TEST_EACH(a_bvh_that_lacks_frames_is_warned_of, SPI_COUNT(commands)) {
    run(90, PROFILE(""), commands[_i]);
    assert_contains(program.errors, clip);
    assert_contains(program.errors, "only 3 of the 90 frames");
}
