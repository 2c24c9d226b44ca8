#include "client/clips/key_rate.h"

#include <math.h>

#include "base/memory.h"

static const double RATES[] = {30,         24,         25,         60, 50,  48,
                               30 / 1.001, 24 / 1.001, 60 / 1.001, 90, 100, 120};
static const double SAME_TIME = 2e-4; /* seconds */
static const double LEAST_SHARE = 0.9;

double spi_key_rate(const double *times, size_t count) {
    for (size_t i = 0; i < SPI_COUNT(RATES); i++) {
        double keys = 0;
        double hits = 0;
        for (size_t key = 0; key < count; key++) {
            keys += times[key] != 0;
            hits += times[key] != 0 && fabs(remainder(times[key], 1 / RATES[i])) <= SAME_TIME;
        }
        if (keys > 0 && hits >= LEAST_SHARE * keys) {
            return RATES[i];
        }
    }
    return 0;
}
