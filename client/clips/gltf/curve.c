#include "client/clips/gltf/curve.h"

#include <math.h>
#include <string.h>

/* A file's times are floats, so a step that is meant for a frame may come just after it. */
static const double STEP_SLACK = 1e-4;

/* The last key at or before `time`, or else the first. */
static size_t key_before(const spi_gltf_array *times, double time) {
    size_t low = 0;
    size_t high = times->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(times->numbers[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static const double *value_of(const spi_gltf_curve *curve, size_t key) {
    size_t element = curve->interpolation == SPI_GLTF_CUBIC ? 3 * key + 1 : key;
    return curve->values->numbers + element * curve->values->width;
}

static void lerp(const double *from, const double *to, double share, double *value) {
    for (int i = 0; i < 3; i++) {
        value[i] = from[i] + share * (to[i] - from[i]);
    }
}

/* By the shorter way. */
static void slerp(const double *from, const double *to, double share, double *value) {
    double cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    double angle = acos(fmin(fabs(cosine), 1));
    double before = angle < 1e-3 ? 1 - share : sin((1 - share) * angle);
    double after = copysign(angle < 1e-3 ? share : sin(share * angle), cosine);
    for (int i = 0; i < 4; i++) {
        value[i] = before * from[i] + after * to[i];
    }
}

/* Hermite's spline. The slopes are by the second, and lie between the two keys' values. */
static void spline(const double *from, size_t width, double seconds, double share, double *value) {
    const double *leaving = from + width;
    const double *arriving = leaving + width;
    const double *to = arriving + width;
    double rest = 1 - share;
    for (size_t i = 0; i < width; i++) {
        value[i] = from[i] + share * share * (3 - 2 * share) * (to[i] - from[i]) +
                   seconds * share * rest * (rest * leaving[i] - share * arriving[i]);
    }
}

void spi_gltf_curve_at(const spi_gltf_curve *curve, double time, double *value) {
    bool steps = curve->interpolation == SPI_GLTF_STEP;
    size_t key = key_before(curve->times, steps ? time + STEP_SLACK : time);
    size_t width = curve->values->width;
    const double *times = curve->times->numbers + key;
    const double *from = value_of(curve, key);
    if (steps || key + 1 == curve->times->count || time <= times[0]) {
        memcpy(value, from, width * sizeof *value);
        return;
    }
    double seconds = times[1] - times[0];
    double share = (time - times[0]) / seconds;
    if (curve->interpolation == SPI_GLTF_CUBIC) {
        spline(from, width, seconds, share, value);
    } else if (width == 4) {
        slerp(from, from + width, share, value);
    } else {
        lerp(from, from + width, share, value);
    }
}
