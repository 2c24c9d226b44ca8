#include <stdlib.h>
#include <unistd.h>

#include "client/cli/curve/convert.h"
#include "client/cli/curve/read.h"
#include "core/model/rate.h"
#include "tests/client/cli/program.h"
#include "tests/support/test.h"

static test_program program;

static sp_curve written(const char *name, const char *scale, const char *format,
                        sp_curve_key *room) {
    ck_assert_int_eq(
        program_run(&program, ARGUMENTS("curve", name, "--scale", scale, "--format", format)), 0);
    spi_curve_document document;
    sp_curve curve;
    ck_assert(spi_curve_read(program.output, strlen(program.output), &document, NULL));
    ck_assert(spi_curve_extract(&document, 1, room, &curve, NULL));
    spi_curve_document_free(&document);
    return curve;
}

static const struct {
    const char *format;
    const char *scale;
    double tolerance;
} cases[] = {
    {"unreal", "10", 1e-5}, {"unreal-keys", "10", 1e-5}, {"json", "0.7", 1e-5}, {"csv", "3", 1e-3}};

TEST_EACH(als_with_the_written_curves_equals_scale_corrected, SPI_COUNT(cases)) {
    spi_als_keys keys;
    spi_locomotion_settings corrected = spi_als_preset(0.01f, &keys);
    ck_assert(spi_locomotion_settings_complete(&corrected, 0.01f, NULL));
    corrected.mode = SP_RATE_MODE_SCALE_CORRECTED;

    static sp_curve_key room[2][SPI_MAX_CURVE_KEYS];
    spi_locomotion_settings edited = corrected;
    edited.mode = SP_RATE_MODE_ALS;
    edited.walk_stride = written("walk", cases[_i].scale, cases[_i].format, room[0]);
    edited.run_stride = written("run", cases[_i].scale, cases[_i].format, room[1]);

    for (int i = 0; i < 600; i++) {
        spi_locomotion request = {.speed = (float)i,
                                  .gait = 1 + (float)(i % 5) / 2,
                                  .crouch = (float)(i % 3) / 2,
                                  .scale = strtof(cases[_i].scale, NULL)};
        sp_play_rate wanted = spi_play_rate_for(&corrected, &request, 1, NULL);
        sp_play_rate found = spi_play_rate_for(&edited, &request, 1, NULL);
        assert_near(found.stride_blend, wanted.stride_blend, cases[_i].tolerance);
        assert_near(found.rate, wanted.rate, 3 * cases[_i].tolerance);
        assert_near(found.crouch_rate, wanted.crouch_rate, 3 * cases[_i].tolerance);
    }
}

TEST(a_file_is_corrected_in_place_and_standard_input_is_read) {
    char path[] = "/tmp/sixphase-curve-XXXXXX";
    int file = mkstemp(path);
    ck_assert_int_eq(write(file, "0,0.2\n150,1\n", 12), 12);
    close(file);
    ck_assert_int_eq(
        program_run(&program, ARGUMENTS("curve", path, "--scale", "2", "--output", path)), 0);
    ck_assert_ptr_nonnull(freopen(path, "r", stdin));
    unlink(path);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("curve", "--scale", "5")), 0);
    ck_assert_str_eq(program.output, "0,0.2\n15,1\n");
}

TEST(an_endless_file_is_refused) {
    ck_assert_int_eq(program_run(&program, ARGUMENTS("curve", "/dev/zero", "--scale", "2")), 1);
    assert_contains(program.errors, "/dev/zero: it is larger than the limit of 1 MiB");
}

TEST(the_crouch_curve_needs_no_correction) {
    ck_assert_int_eq(program_run(&program, ARGUMENTS("curve", "crouch", "--scale", "2")), 1);
    assert_contains(program.errors, "leave it as it is");
}

TEST(a_wrong_name_gets_the_right_ones) {
    ck_assert_int_eq(program_run(&program, ARGUMENTS("curve", "jog", "--scale", "2")), 1);
    assert_contains(program.errors, "walk and run");
    ck_assert_int_eq(
        program_run(&program, ARGUMENTS("curve", "run", "--scale", "2", "--format", "xml")), 2);
    assert_contains(program.errors, "unreal, unreal-keys, csv or json");
}
