#include "proto/json/number.h"

#include <float.h>
#include <jansson.h>
#include <math.h>

#include "tests/support/random.h"
#include "tests/support/test.h"

TEST(a_float_has_the_fewest_digits) {
    char text[SPI_JSON_NUMBER_SIZE];
    ck_assert_str_eq(spi_json_float(0.1f, text), "0.1");
    ck_assert_str_eq(spi_json_float(-350, text), "-350");
    ck_assert_str_eq(spi_json_float(1.0f / 3, text), "0.33333334");
    ck_assert_str_eq(spi_json_float(FLT_TRUE_MIN, text), "1e-45");
    ck_assert_str_eq(spi_json_float(-0.0f, text), "-0.0");
}

TEST(a_float_also_suits_a_parser_that_reads_doubles) {
    char text[SPI_JSON_NUMBER_SIZE];
    ck_assert_str_eq(spi_json_float(FLT_MAX, text), "3.402823466e+38");
    ck_assert_str_eq(spi_json_float(7.038531e-26f, text), "7.0385307e-26");
}

TEST(a_double_has_the_fewest_digits) {
    char text[SPI_JSON_NUMBER_SIZE];
    ck_assert_str_eq(spi_json_double(0.1, text), "0.1");
    ck_assert_str_eq(spi_json_double(0.1 + 0.2, text), "0.30000000000000004");
    ck_assert_str_eq(spi_json_double(-DBL_MAX, text), "-1.7976931348623157e+308");
    ck_assert_str_eq(spi_json_double(DBL_TRUE_MIN, text), "5e-324");
}

static double parse(const char *text) {
    json_t *json = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    double value = json_is_real(json) ? json_real_value(json) : NAN;
    json_decref(json);
    return value;
}

TEST_EACH(any_finite_number_reads_back_exactly, 4) {
    test_random random = {(uint64_t)_i};
    char text[SPI_JSON_NUMBER_SIZE];
    for (int i = 0; i < 2000; i++) {
        union {
            uint64_t bits;
            double wide;
            float narrow;
        } any = {random_bits(&random)};
        ck_assert(!isfinite(any.wide) || parse(spi_json_double(any.wide, text)) == any.wide);
        ck_assert(!isfinite(any.narrow) ||
                  (float)parse(spi_json_float(any.narrow, text)) == any.narrow);
    }
}
