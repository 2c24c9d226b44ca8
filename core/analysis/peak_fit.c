#include "core/analysis/peak_fit.h"

#include "core/model/number.h"

/* Seconds either side of a peak whose samples count in timing it. */
#define PEAK_REACH 0.055f

/* How long ago a sample was added gives its place in the ring. */
static uint32_t slot_of(const spi_peak_fit *fit, uint32_t age) {
    return (fit->newest + age) % SPI_PEAK_FIT_SAMPLES;
}

/* The ring has turned for all lanes, so those that get no sample must move theirs along. */
SPI_RARE static void keep_up(spi_peak_fit *fit, spi_mask lanes) {
    for (uint32_t age = 0; age < SPI_PEAK_FIT_SAMPLES - 1; age++) {
        uint32_t to = slot_of(fit, age);
        uint32_t from = slot_of(fit, age + 1);
        spi_lanes_swap(lanes, &fit->speeds[to], &fit->speeds[from]);
        spi_lanes_swap(lanes, &fit->seconds[to], &fit->seconds[from]);
    }
}

void spi_peak_fit_add(spi_peak_fit *fit, spi_lanes speeds, spi_lanes seconds, spi_mask lanes) {
    uint32_t slot = fit->newest = slot_of(fit, SPI_PEAK_FIT_SAMPLES - 1);
    if (!spi_mask_all(lanes)) {
        keep_up(fit, spi_not(lanes));
        speeds = spi_select(lanes, speeds, fit->speeds[slot]);
        seconds = spi_select(lanes, seconds, fit->seconds[slot]);
    }
    fit->speeds[slot] = speeds;
    fit->seconds[slot] = seconds;
}

void spi_peak_fit_clear(spi_peak_fit *fit, uint32_t lane) {
    for (uint32_t slot = 0; slot < SPI_PEAK_FIT_SAMPLES; slot++) {
        SPI_LANE(fit->seconds[slot], lane) = 0;
    }
}

/* The top of the parabola that fits these samples best, with those near time `centre` counting
 * most, as seconds from `centre`. It is 0 if the parabola has no top. */
static float fit_top(const float *times, const float *speeds, int count, float centre) {
    spi_lanes x = spi_zero(); /* the weighted sums of x^i, and of y x^i */
    spi_lanes y = spi_zero();
    float x4 = 0;
    for (int i = 0; i < count; i++) {
        float distance = (times[i] - centre) * (1 / PEAK_REACH);
        float square = distance * distance;
        float bell = (1 + square) * (1 + square);
        spi_lanes terms =
            spi_over(spi_lanes_of(1, distance, square, square * distance), bell * bell);
        x = spi_add(x, terms);
        y = spi_add_scaled(y, terms, speeds[i] - speeds[0]);
        x4 += SPI_LANE(terms, 2) * square;
    }
    spi_lanes x_less_mean = spi_scale(x, SPI_LANE(x, 1) / SPI_LANE(x, 0));
    spi_lanes y_less_mean = spi_sub_scaled(y, x, SPI_LANE(y, 0) / SPI_LANE(x, 0));
    float xx = SPI_LANE(x, 2) - SPI_LANE(x_less_mean, 1);
    float xq = SPI_LANE(x, 3) - SPI_LANE(x_less_mean, 2);
    float qq = x4 - SPI_LANE(x, 2) * SPI_LANE(x, 2) / SPI_LANE(x, 0);
    float linear = SPI_LANE(y_less_mean, 1) * qq - SPI_LANE(y_less_mean, 2) * xq;
    float square = SPI_LANE(y_less_mean, 2) * xx - SPI_LANE(y_less_mean, 1) * xq;
    return square < 0 ? -linear / (2 * square) * PEAK_REACH : 0;
}

double spi_peak_fit_time(const spi_peak_fit *fit, uint32_t lane, double near, double now) {
    float speeds[SPI_PEAK_FIT_SAMPLES]; /* newest first */
    float times[SPI_PEAK_FIT_SAMPLES];  /* of each sample's middle, from `now` */
    float start = 0;
    int top = -1;
    int count = 0;
    for (; count < SPI_PEAK_FIT_SAMPLES; count++) {
        uint32_t slot = slot_of(fit, (uint32_t)count);
        float seconds = SPI_LANE(fit->seconds[slot], lane);
        if (seconds == 0) {
            break;
        }
        speeds[count] = SPI_LANE(fit->speeds[slot], lane);
        times[count] = start - seconds / 2;
        start -= seconds;
        bool close = fabsf(times[count] - (float)(near - now)) < 0.9f * seconds;
        if (close && (top < 0 || speeds[count] > speeds[top])) {
            top = count;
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
