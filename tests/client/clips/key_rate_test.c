#include "client/clips/key_rate.h"

#include "base/memory.h"
#include "tests/support/test.h"

static const double RATES[] = {24, 25, 30, 30 / 1.001, 60, 120};

TEST_EACH(a_key_on_each_frame_tells_the_rate, SPI_COUNT(RATES)) {
    double times[40];
    for (size_t i = 0; i < SPI_COUNT(times); i++) {
        times[i] = (float)((double)i / RATES[_i]);
    }
    assert_near(spi_key_rate(times, SPI_COUNT(times)), RATES[_i], 1e-9);
}

TEST(keys_on_no_frames_tell_no_rate) {
    assert_near(spi_key_rate((double[]){0, 0.1234, 0.3571}, 3), 0, 1e-9);
    assert_near(spi_key_rate((double[]){0}, 1), 0, 1e-9);
}
