#include "client/cli/load/histogram.h"

#include <math.h>

#include "tests/support/test.h"

static spi_histogram histogram;

TEST(an_empty_histogram_gives_zero) {
    ck_assert_double_eq(spi_histogram_percentile(&histogram, 99), 0);
}

TEST_EACH(a_percentile_is_never_low_and_within_one_percent_at_any_scale, 7) {
    double unit = 1e-6 * pow(10, _i);
    for (int i = 1000; i > 0; i--) {
        spi_histogram_add(&histogram, i * unit);
    }
    for (int percent = 1; percent < 100; percent++) {
        double exact = 10 * percent * unit;
        ck_assert_double_ge(spi_histogram_percentile(&histogram, percent), exact);
        ck_assert_double_lt(spi_histogram_percentile(&histogram, percent), exact * 1.01);
    }
    ck_assert_double_eq(spi_histogram_percentile(&histogram, 100), 1000 * unit);
}

TEST(durations_beyond_the_buckets_still_count) {
    spi_histogram_add(&histogram, 0);
    spi_histogram_add(&histogram, 1e9);
    ck_assert_double_lt(spi_histogram_percentile(&histogram, 50), 2e-6);
    ck_assert_double_eq(spi_histogram_percentile(&histogram, 99), 1e9);
}
