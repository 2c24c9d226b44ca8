#include "core/model/curve.h"

#include <math.h>

#include "core/model/limits.h"
#include "tests/support/test.h"

TEST(the_left_key_rules_a_segment_and_the_ends_hold) {
    const sp_curve_key keys[] = {
        {0, 0.25f, SP_INTERPOLATION_CONSTANT},
        {20, 0.5f},
        {40, 1, SP_INTERPOLATION_CUBIC, .arrive_tangent = 9, .leave_tangent = 0.125f},
        {60, 2, .arrive_tangent = -0.25f, .leave_tangent = 9},
    };
    const sp_curve curve = {keys, 4};
    ck_assert_double_eq(spi_curve_value(&curve, -5), 0.25);
    ck_assert_double_eq(spi_curve_value(&curve, 19), 0.25);
    ck_assert_double_eq(spi_curve_value(&curve, 20), 0.5);
    ck_assert_double_eq(spi_curve_value(&curve, 25), 0.625);
    ck_assert_double_eq(spi_curve_value(&curve, 50), 1.5 + 20 * (0.125 + 0.25) / 8);
    ck_assert_double_eq(spi_curve_value(&curve, INFINITY), 2);
}

TEST(no_keys_are_a_constant_one_and_two_at_one_time_are_a_step) {
    ck_assert_double_eq(spi_curve_value(&(sp_curve){0}, 5), 1);
    const sp_curve step = {(const sp_curve_key[]){{0, 0}, {1, 1}, {1, 3}, {2, 4}}, 4};
    ck_assert(spi_curve_check(&step, NULL));
    ck_assert_double_eq(spi_curve_value(&step, 0.5), 0.5);
    ck_assert_double_eq(spi_curve_value(&step, 1), 3);
}

static const struct {
    sp_curve_key second;
    const char *cause;
} faults[] = {
    {{-1, 1}, "sort the keys"},
    {{1, NAN}, "NaN"},
    {{1, 1, .leave_tangent = INFINITY}, "infinite"},
    {{1, 1, 9}, "unknown interpolation 9"},
};

TEST_EACH(a_bad_key_is_named, 4) {
    spi_error error;
    const sp_curve_key keys[] = {{0, 0}, faults[_i].second};
    ck_assert(!spi_curve_check(&(sp_curve){keys, 2}, &error));
    assert_contains(error.message, "keys[1]");
    assert_contains(error.message, faults[_i].cause);
}

TEST(keys_are_limited) {
    static const sp_curve_key keys[SPI_MAX_CURVE_KEYS + 1];
    ck_assert(spi_curve_check(&(sp_curve){keys, SPI_MAX_CURVE_KEYS}, NULL));
    ck_assert(!spi_curve_check(&(sp_curve){keys, SPI_MAX_CURVE_KEYS + 1}, NULL));
}
