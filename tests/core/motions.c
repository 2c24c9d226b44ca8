#include "tests/core/motions.h"

#include <math.h>

double glide(double t, double start, double duration, double distance) {
    double u = fmin(fmax((t - start) / duration, 0), 1);
    return distance * u * u * u * (10 - 15 * u + 6 * u * u);
}

double still(double t) {
    (void)t;
    return 0;
}

double reach(double t) {
    return glide(t, 0.5, 0.4, 90);
}

double punch(double t) {
    return glide(t, 0.5, 0.4, -35) + glide(t, 0.9, 0.25, 95) + glide(t, 1.15, 0.5, -60);
}

double swing(double t) {
    return 40 * sin(2 * M_PI * t);
}
