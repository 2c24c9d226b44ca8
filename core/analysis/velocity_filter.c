#include "core/analysis/velocity_filter.h"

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

void spi_velocity_filter_reset(spi_velocity_filter *filters) {
    *filters = (spi_velocity_filter){.noise = spi_splat(FIRST_NOISE)};
}

static spi_steps joined(const spi_steps *a, const spi_steps *b) {
    return (spi_steps){spi_lanes3_add(a->moved, b->moved), spi_add(a->seconds, b->seconds),
                       spi_add(a->played, b->played)};
}

static spi_steps only(spi_mask lanes, spi_steps steps) {
    return (spi_steps){spi_only3(lanes, steps.moved), spi_only(lanes, steps.seconds),
                       spi_only(lanes, steps.played)};
}

static spi_steps share_of(const spi_steps *steps, spi_lanes share) {
    return (spi_steps){spi_lanes3_scale(steps->moved, share), spi_mul(steps->seconds, share),
                       spi_mul(steps->played, share)};
}

void spi_velocity_filter_rebase(spi_velocity_filter *filters, spi_mask lanes) {
    filters->pending = only(spi_not(lanes), filters->pending);
    filters->samples = spi_only(spi_not(lanes), filters->samples);
    filters->trend = spi_only(spi_not(lanes), filters->trend);
}

spi_steps spi_velocity_filter_split(spi_velocity_filter *filters, spi_steps *steps,
                                    spi_mask lanes) {
    spi_steps whole = joined(&filters->pending, steps);
    spi_lanes share = spi_div(steps->seconds, whole.seconds);
    spi_steps first = only(lanes, share_of(&whole, share));
    spi_steps others = only(spi_not(lanes), *steps);
    *steps = joined(&first, &others);
    filters->pending = only(spi_not(lanes), filters->pending);
    return only(lanes, share_of(&whole, spi_complement(share)));
}

SPI_SPECIALIZED spi_lanes average_in(spi_lanes average, spi_lanes value, spi_lanes seconds,
                                     float memory, spi_mask lanes) {
    spi_lanes step = spi_div(spi_mul(spi_sub(value, average), seconds), spi_plus(seconds, memory));
    return spi_flush(spi_add(average, spi_only(lanes, step)));
}

/* A limb's speed is close to a parabola over four samples, so its third difference is mostly noise.
 * What motion adds to it grows with the length of a sample, and is scaled back to that at 60 Hz. */
SPI_SPECIALIZED void measure_noise(spi_velocity_filter *filters, spi_lanes bend,
                                   const spi_steps *sample, spi_mask lanes) {
    spi_lanes frames = spi_scale(spi_lanes_max(sample->played, sample->seconds), 60);
    spi_lanes jolt = spi_lanes_abs(spi_sub(bend, filters->bend));
    spi_lanes stray = spi_div(spi_mul(jolt, sample->played), spi_square(frames));
    stray = spi_lanes_min(stray, spi_plus(spi_scale(filters->noise, NOISE_GROWTH), NOISE_SEED));
    filters->noise = average_in(filters->noise, stray, sample->played, NOISE_MEMORY, lanes);
}

/* Mixes in as much of the sample before as the noise calls for, and at most half. A point that
 * has not moved at all has no noise. */
SPI_SPECIALIZED void smooth(const spi_velocity_filter *filters, const spi_steps *sample,
                            spi_lanes3 velocity, spi_lanes speed, spi_mask follows,
                            spi_readings *readings) {
    spi_lanes for_noise = spi_div(spi_scale(filters->noise, NOISY_SPAN), spi_plus(speed, 0.3f));
    spi_lanes span = spi_plus(for_noise, CLEAN_SPAN);
    spi_lanes share = spi_lanes_min(spi_complement(spi_div(sample->played, span)), spi_splat(0.5f));
    spi_mask noisy = spi_and(spi_greater(span, sample->played), spi_above(speed, 0));
    share = spi_only(spi_and(follows, noisy), share);
    readings->velocity = spi_lanes3_add(
        velocity, spi_lanes3_scale(spi_lanes3_sub(filters->velocity, velocity), share));
    readings->speed = spi_lanes3_norm(readings->velocity);
    spi_lanes both = spi_add(sample->seconds, filters->seconds);
    readings->age = spi_scale(spi_mul_add(sample->seconds, share, both), 0.5f);
}

SPI_SPECIALIZED void remember(spi_velocity_filter *filters, const spi_steps *sample,
                              spi_lanes3 velocity, spi_lanes speed, spi_lanes slope,
                              spi_mask lanes) {
    filters->bend = spi_select(lanes, spi_sub(slope, filters->slope), filters->bend);
    filters->slope = spi_select(lanes, slope, filters->slope);
    filters->velocity = spi_select3(lanes, velocity, filters->velocity);
    filters->speed = spi_select(lanes, speed, filters->speed);
    filters->seconds = spi_select(lanes, sample->seconds, filters->seconds);
    filters->played = spi_select(lanes, sample->played, filters->played);
}

/* Takes in the samples that were `made`. Those of `follows` have one before them since the last
 * rebase, and those of `seasoned` have three. */
SPI_SPECIALIZED void take(spi_velocity_filter *filters, const spi_steps *sample,
                          spi_lanes3 velocity, spi_lanes speed, spi_mask made, spi_mask follows,
                          spi_mask seasoned, spi_readings *readings) {
    spi_lanes slope = spi_div(spi_scale(spi_sub(speed, filters->speed), 2),
                              spi_add(sample->played, filters->played));
    measure_noise(filters, spi_sub(slope, filters->slope), sample, seasoned);
    filters->trend = average_in(filters->trend, slope, sample->played, TREND_MEMORY, follows);

    smooth(filters, sample, velocity, speed, follows, readings);
    readings->made = made;
    readings->played = spi_only(follows, sample->played);
    readings->rate = spi_div(sample->played, sample->seconds);
    readings->noise = filters->noise;
    readings->trend = filters->trend;
    readings->sample_speed = speed;
    readings->sample_seconds = sample->seconds;
    remember(filters, sample, velocity, speed, slope, made);
}

void spi_velocity_filter_add(spi_velocity_filter *filters, const spi_steps *steps, spi_mask ends,
                             spi_readings *readings) {
    spi_steps sample = joined(&filters->pending, steps);
    spi_lanes3 velocity = spi_lanes3_scale(sample.moved, spi_reciprocal(sample.played));
    spi_lanes speed = spi_lanes3_norm(velocity);
    spi_mask complete = spi_and(ends, spi_at_least(sample.seconds, SHORTEST_SAMPLE));
    spi_mask made = spi_and(complete, spi_below(speed, ABSURD_SPEED));
    spi_mask seasoned = spi_and(made, spi_at_least(filters->samples, 3));
    if (spi_mask_all(seasoned)) {
        spi_mask all = spi_mask_of(SPI_ALL_LANES);
        filters->pending = (spi_steps){0};
        take(filters, &sample, velocity, speed, all, all, all, readings);
        return;
    }
    filters->pending = only(spi_not(complete), sample);
    spi_velocity_filter_rebase(filters, spi_and_not(complete, made));
    spi_mask follows = spi_and(made, spi_above(filters->samples, 0));
    filters->samples =
        spi_add(filters->samples, spi_only(spi_and_not(made, seasoned), spi_splat(1)));
    take(filters, &sample, velocity, speed, made, follows, seasoned, readings);
}
