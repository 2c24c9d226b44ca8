#include "core/model/curve.h"

#include <math.h>

#include "base/hints.h" /* which keeps multiplies and adds apart */
#include "core/model/limits.h"

bool spi_curve_check(const sp_curve *curve, spi_error *error) {
    if (curve->key_count > SPI_MAX_CURVE_KEYS) {
        return spi_fail(error, "it has %zu keys; the limit is %d", curve->key_count,
                        SPI_MAX_CURVE_KEYS);
    }
    for (size_t i = 0; i < curve->key_count; i++) {
        const sp_curve_key *key = &curve->keys[i];
        if (!isfinite(key->time) || !isfinite(key->value) || !isfinite(key->arrive_tangent) ||
            !isfinite(key->leave_tangent)) {
            return spi_fail(error, "keys[%zu] holds a number that is NaN or infinite", i);
        }
        if ((unsigned)key->interpolation > SP_INTERPOLATION_CUBIC) {
            return spi_fail(error, "keys[%zu] has the unknown interpolation %d", i,
                            (int)key->interpolation);
        }
        if (i > 0 && key->time < key[-1].time) {
            return spi_fail(error, "keys[%zu] is at time %g, before %g; sort the keys by time", i,
                            (double)key->time, (double)key[-1].time);
        }
    }
    return true;
}

static double segment_value(const sp_curve_key *left, const sp_curve_key *right, double time) {
    if (left->interpolation == SP_INTERPOLATION_CONSTANT) {
        return left->value;
    }
    double width = (double)right->time - left->time;
    double rise = (double)right->value - left->value;
    double u = (time - left->time) / width;
    if (left->interpolation != SP_INTERPOLATION_CUBIC) {
        return left->value + rise * u;
    }
    double leave = left->leave_tangent * width;
    double arrive = right->arrive_tangent * width;
    double square = 3 * rise - 2 * leave - arrive;
    double cube = leave + arrive - 2 * rise;
    return left->value + u * (leave + u * (square + u * cube));
}

double spi_curve_value(const sp_curve *curve, double time) {
    if (curve->key_count == 0) {
        return 1;
    }
    const sp_curve_key *left = curve->keys;
    const sp_curve_key *right = &curve->keys[curve->key_count - 1];
    if (time <= left->time) {
        return left->value;
    }
    if (time >= right->time) {
        return right->value;
    }
    while (right - left > 1) {
        const sp_curve_key *middle = left + (right - left) / 2;
        if (middle->time <= time) {
            left = middle;
        } else {
            right = middle;
        }
    }
    return segment_value(left, right, time);
}
