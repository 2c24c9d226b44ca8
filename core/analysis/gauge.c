#include "core/analysis/gauge.h"

#include <string.h>

#include "core/model/number.h"

/* Steps are joined into samples of at least this many seconds, so that a high tick rate does not
 * magnify noise. */
#define SHORTEST_SAMPLE 0.013f
/* Past this speed lies only overflow. */
#define ABSURD_SPEED 1e6f

/* Until a region's noise has been measured, it is taken to be that of ordinary capture. */
#define FIRST_NOISE 0.04f
/* Seconds over which the noise and the trend are averaged. */
#define NOISE_MEMORY 0.2f
#define TREND_MEMORY 0.025f
/* One sample counts as at most this many times the noise, plus a little to let it grow from 0: a
 * sharp strike or one glitch is not noise. */
#define NOISE_GROWTH 3.5f
#define NOISE_SEED 0.005f
/* Seconds that a reading spans, at no noise and when the noise is as large as the speed. */
#define CLEAN_SPAN 0.02f
#define NOISY_SPAN 0.2f
/* Seconds either side of a peak whose samples count in timing it. */
#define PEAK_REACH 0.055f

void spi_gauge_rebase(spi_gauge *gauge) {
    gauge->pending = (spi_step){0};
    gauge->samples = 0;
    gauge->trend = 0;
}

static float average_in(float average, float value, float seconds, float memory) {
    return average + (value - average) * seconds / (seconds + memory);
}

/* A limb's speed is close to a parabola over four samples, so its third difference is mostly noise.
 * What motion adds to it grows with the length of a sample, and is scaled back to that at 60 Hz. */
static void measure_noise(spi_gauge *gauge, float bend, const spi_step *sample) {
    float frames = 60 * spi_maxf(sample->played, sample->seconds);
    float stray = fabsf(bend - gauge->bend) * sample->played / (frames * frames);
    stray = spi_minf(stray, NOISE_GROWTH * gauge->noise + NOISE_SEED);
    gauge->noise = average_in(gauge->noise, stray, sample->played, NOISE_MEMORY);
}

static void remember(spi_gauge *gauge, const spi_step *sample, vec3s velocity, float speed) {
    if (!gauge->knows_noise) {
        gauge->noise = FIRST_NOISE;
        gauge->knows_noise = true;
    }
    if (gauge->samples >= 1) {
        float slope = 2 * (speed - gauge->speeds[0]) / (sample->played + gauge->played);
        float bend = slope - gauge->slope;
        if (gauge->samples >= 3) {
            measure_noise(gauge, bend, sample);
        }
        gauge->trend = average_in(gauge->trend, slope, sample->played, TREND_MEMORY);
        gauge->slope = slope;
        gauge->bend = bend;
    }
    memmove(gauge->speeds + 1, gauge->speeds, sizeof gauge->speeds - sizeof(float));
    memmove(gauge->seconds + 1, gauge->seconds, sizeof gauge->seconds - sizeof(float));
    gauge->speeds[0] = speed;
    gauge->seconds[0] = sample->seconds;
    gauge->velocity = velocity;
    gauge->played = sample->played;
    if (gauge->samples < SPI_GAUGE_SAMPLES) {
        gauge->samples++;
    }
}

/* Mixes in as much of the sample before as the noise calls for, and at most half. A point that
 * has not moved at all has no noise. */
static void smooth(const spi_gauge *gauge, vec3s earlier, spi_reading *reading) {
    float span = CLEAN_SPAN + NOISY_SPAN * gauge->noise / (reading->speed + 0.3f);
    if (span > reading->played && reading->speed > 0) {
        float share = spi_minf(1 - reading->played / span, 0.5f);
        reading->velocity = spi_between(reading->velocity, earlier, share);
        reading->speed = glms_vec3_norm(reading->velocity);
        reading->time -= share * (gauge->seconds[0] + gauge->seconds[1]) / 2;
    }
}

void spi_gauge_defer(spi_gauge *gauge, const spi_step *step) {
    gauge->pending.moved = glms_vec3_add(gauge->pending.moved, step->moved);
    gauge->pending.seconds += step->seconds;
    gauge->pending.played += step->played;
}

spi_step spi_gauge_take_deferred(spi_gauge *gauge) {
    spi_step joined = gauge->pending;
    gauge->pending = (spi_step){0};
    return joined;
}

bool spi_gauge_add(spi_gauge *gauge, const spi_step *step, double now, spi_reading *reading) {
    spi_gauge_defer(gauge, step);
    if (gauge->pending.seconds < SHORTEST_SAMPLE) {
        return false;
    }
    spi_step sample = spi_gauge_take_deferred(gauge);
    vec3s velocity = glms_vec3_scale(sample.moved, 1 / sample.played);
    float speed = glms_vec3_norm(velocity);
    if (!(speed < ABSURD_SPEED)) {
        spi_gauge_rebase(gauge);
        return false;
    }
    vec3s earlier = gauge->velocity;
    remember(gauge, &sample, velocity, speed);
    *reading = (spi_reading){.time = now - sample.seconds / 2,
                             .velocity = velocity,
                             .speed = speed,
                             .rate = sample.played / sample.seconds};
    if (gauge->samples > 1) {
        reading->played = sample.played;
        smooth(gauge, earlier, reading);
    }
    return true;
}

/* The top of the parabola that fits these samples best, with those near time `centre` counting
 * most, as seconds from `centre`. It is 0 if the parabola has no top. */
static float fit_top(const float *times, const float *speeds, int count, float centre) {
    float x[5] = {0}; /* the weighted sums of x^i, and of y x^i */
    float y[3] = {0};
    for (int i = 0; i < count; i++) {
        float distance = (times[i] - centre) / PEAK_REACH;
        float bell = (1 + distance * distance) * (1 + distance * distance);
        float term = 1 / (bell * bell);
        for (int power = 0; power < 5; power++) {
            x[power] += term;
            if (power < 3) {
                y[power] += term * (speeds[i] - speeds[0]);
            }
            term *= distance;
        }
    }
    float xx = x[2] - x[1] * x[1] / x[0];
    float xq = x[3] - x[1] * x[2] / x[0];
    float qq = x[4] - x[2] * x[2] / x[0];
    float xy = y[1] - x[1] * y[0] / x[0];
    float qy = y[2] - x[2] * y[0] / x[0];
    float linear = xy * qq - qy * xq;
    float square = qy * xx - xy * xq;
    return square < 0 ? -linear / (2 * square) * PEAK_REACH : 0;
}

double spi_gauge_time_peak(const spi_gauge *gauge, double near, double now) {
    float times[SPI_GAUGE_SAMPLES]; /* of each sample's middle, from `now` */
    float start = 0;
    int top = -1;
    for (int i = 0; i < gauge->samples; i++) {
        times[i] = start - gauge->seconds[i] / 2;
        start -= gauge->seconds[i];
        bool close = fabsf(times[i] - (float)(near - now)) < 0.9f * gauge->seconds[i];
        if (close && (top < 0 || gauge->speeds[i] > gauge->speeds[top])) {
            top = i;
        }
    }
    if (top < 1 || top > gauge->samples - 2) {
        return near;
    }
    /* Beyond its neighbours, only the upper half of a peak is like a parabola. */
    int first = top - 1;
    int last = top + 1;
    while (first > 0 && gauge->speeds[first - 1] > gauge->speeds[top] / 2) {
        first--;
    }
    while (last + 1 < gauge->samples && gauge->speeds[last + 1] > gauge->speeds[top] / 2) {
        last++;
    }
    float shift = fit_top(times + first, gauge->speeds + first, last - first + 1, times[top]);
    return now + spi_clampf(times[top] + shift, times[top + 1], times[top - 1]);
}
