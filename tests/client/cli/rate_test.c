#include "tests/client/cli/program.h"
#include "tests/support/test.h"

static test_program program;

TEST(a_giant_takes_full_strides_slowly_once_corrected) {
    ck_assert_int_eq(program_run(&program, ARGUMENTS("rate", "--speed=583", "--scale=10")), 0);
    /* Stock ALS reads its curve at the key (58.3, 0.55): 583 / 150 / 0.55 / 10. */
    assert_contains(program.output, "play rate         0.707      0.389\n");
    assert_contains(program.output, "stride blend      0.550      1.000\n");
    assert_contains(program.output, "1.82 times");
    ck_assert(!strstr(program.output, "clamped"));
}

TEST(a_clamped_rate_is_noted) {
    ck_assert_int_eq(
        program_run(&program, ARGUMENTS("rate", "--speed=600", "--gait=3", "--scale=0.25")), 0);
    assert_contains(program.output, "play rate         3.000      3.000\n");
    assert_contains(program.output, "Both rates are clamped");
}

TEST(json_holds_both_answers) {
    ck_assert_int_eq(program_run(&program, ARGUMENTS("rate", "--speed=300", "--scale=2",
                                                     "--crouch=1", "--json")),
                     0);
    ck_assert_str_eq(program.output,
                     "{\"als\":{\"rate\":1,\"crouch_rate\":1,\"stride_blend\":1,\"clamped\":false},"
                     "\"scale_corrected\":{\"rate\":1,\"crouch_rate\":1,\"stride_blend\":1,"
                     "\"clamped\":false}}\n");
}
