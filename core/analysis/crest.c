#include "core/analysis/crest.h"

#include "core/model/lanes.h"
#include "core/model/number.h"

/* Seconds either side of a peak whose samples count in timing it. */
#define PEAK_REACH 0.055f

/* The top of the parabola that fits these samples best, with those near time `centre` counting
 * most, as seconds from `centre`. It is 0 if the parabola has no top. */
static float fit_top(const float *times, const float *speeds, int count, float centre) {
    spi_lanes x = {0}; /* the weighted sums of x^i, and of y x^i */
    spi_lanes y = {0};
    float x4 = 0;
    for (int i = 0; i < count; i++) {
        float distance = (times[i] - centre) * (1 / PEAK_REACH);
        float square = distance * distance;
        float bell = (1 + square) * (1 + square);
        spi_lanes terms = (spi_lanes){1, distance, square, square * distance} / (bell * bell);
        x += terms;
        y += terms * (speeds[i] - speeds[0]);
        x4 += terms[2] * square;
    }
    spi_lanes x_less_mean = x * (x[1] / x[0]);
    spi_lanes y_less_mean = y - x * (y[0] / x[0]);
    float xx = x[2] - x_less_mean[1];
    float xq = x[3] - x_less_mean[2];
    float qq = x4 - x[2] * x[2] / x[0];
    float linear = y_less_mean[1] * qq - y_less_mean[2] * xq;
    float square = y_less_mean[2] * xx - y_less_mean[1] * xq;
    return square < 0 ? -linear / (2 * square) * PEAK_REACH : 0;
}

__attribute__((noinline)) double spi_crest_time(const spi_crest *crest, double near, double now) {
    int count = crest->count < SPI_CREST_SAMPLES ? (int)crest->count : SPI_CREST_SAMPLES;
    float speeds[SPI_CREST_SAMPLES]; /* newest first */
    float times[SPI_CREST_SAMPLES];  /* of each sample's middle, from `now` */
    float start = 0;
    int top = -1;
    for (int i = 0; i < count; i++) {
        uint64_t slot = (crest->count - 1 - (uint64_t)i) % SPI_CREST_SAMPLES;
        speeds[i] = crest->speeds[slot];
        times[i] = start - crest->seconds[slot] / 2;
        start -= crest->seconds[slot];
        bool close = fabsf(times[i] - (float)(near - now)) < 0.9f * crest->seconds[slot];
        if (close && (top < 0 || speeds[i] > speeds[top])) {
            top = i;
        }
    }
    if (top < 1 || top > count - 2) {
        return near;
    }
    /* Beyond its neighbours, only the upper half of a peak is like a parabola. */
    int first = top - 1;
    int last = top + 1;
    while (first > 0 && speeds[first - 1] > speeds[top] / 2) {
        first--;
    }
    while (last + 1 < count && speeds[last + 1] > speeds[top] / 2) {
        last++;
    }
    float shift = fit_top(times + first, speeds + first, last - first + 1, times[top]);
    return now + spi_clampf(times[top] + shift, times[top + 1], times[top - 1]);
}
