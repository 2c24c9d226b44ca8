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
    *filters = (spi_velocity_filter){.noise = spi_lanes_of(FIRST_NOISE)};
}

static spi_steps joined(const spi_steps *a, const spi_steps *b) {
    return (spi_steps){spi_lanes3_add(a->moved, b->moved), a->seconds + b->seconds,
                       a->played + b->played};
}

static spi_steps only(spi_mask lanes, spi_steps steps) {
    return (spi_steps){spi_only3(lanes, steps.moved), spi_only(lanes, steps.seconds),
                       spi_only(lanes, steps.played)};
}

static spi_steps share_of(const spi_steps *steps, spi_lanes share) {
    return (spi_steps){spi_lanes3_scale(steps->moved, share), steps->seconds * share,
                       steps->played * share};
}

void spi_velocity_filter_rebase(spi_velocity_filter *filters, spi_mask lanes) {
    filters->pending = only(~lanes, filters->pending);
    filters->samples = spi_only(~lanes, filters->samples);
    filters->trend = spi_only(~lanes, filters->trend);
}

spi_steps spi_velocity_filter_split(spi_velocity_filter *filters, spi_steps *steps,
                                    spi_mask lanes) {
    spi_steps whole = joined(&filters->pending, steps);
    spi_lanes share = steps->seconds / whole.seconds;
    spi_steps first = only(lanes, share_of(&whole, share));
    spi_steps others = only(~lanes, *steps);
    *steps = joined(&first, &others);
    filters->pending = only(~lanes, filters->pending);
    return only(lanes, share_of(&whole, 1 - share));
}

SPI_SPECIALIZED spi_lanes average_in(spi_lanes average, spi_lanes value, spi_lanes seconds,
                                     float memory, spi_mask lanes) {
    return SPI_FLUSH(average + spi_only(lanes, (value - average) * seconds / (seconds + memory)));
}

/* A limb's speed is close to a parabola over four samples, so its third difference is mostly noise.
 * What motion adds to it grows with the length of a sample, and is scaled back to that at 60 Hz. */
SPI_SPECIALIZED void measure_noise(spi_velocity_filter *filters, spi_lanes bend,
                                   const spi_steps *sample, spi_mask lanes) {
    spi_lanes frames = 60 * spi_lanes_max(sample->played, sample->seconds);
    spi_lanes stray = spi_lanes_abs(bend - filters->bend) * sample->played / (frames * frames);
    stray = spi_lanes_min(stray, NOISE_GROWTH * filters->noise + NOISE_SEED);
    filters->noise = average_in(filters->noise, stray, sample->played, NOISE_MEMORY, lanes);
}

/* Mixes in as much of the sample before as the noise calls for, and at most half. A point that
 * has not moved at all has no noise. */
SPI_SPECIALIZED void smooth(const spi_velocity_filter *filters, const spi_steps *sample,
                            spi_lanes3 velocity, spi_lanes speed, spi_mask follows,
                            spi_readings *readings) {
    spi_lanes span = CLEAN_SPAN + NOISY_SPAN * filters->noise / (speed + 0.3f);
    spi_lanes share = spi_lanes_min(1 - sample->played / span, spi_lanes_of(0.5f));
    share = spi_only(follows & (span > sample->played) & (speed > 0), share);
    readings->velocity = spi_lanes3_add(
        velocity, spi_lanes3_scale(spi_lanes3_sub(filters->velocity, velocity), share));
    readings->speed = spi_lanes3_norm(readings->velocity);
    readings->age = (sample->seconds + share * (sample->seconds + filters->seconds)) * 0.5f;
}

SPI_SPECIALIZED void remember(spi_velocity_filter *filters, const spi_steps *sample,
                              spi_lanes3 velocity, spi_lanes speed, spi_lanes slope,
                              spi_mask lanes) {
    filters->bend = spi_select(lanes, slope - filters->slope, filters->bend);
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
    spi_lanes slope = 2 * (speed - filters->speed) / (sample->played + filters->played);
    measure_noise(filters, slope - filters->slope, sample, seasoned);
    filters->trend = average_in(filters->trend, slope, sample->played, TREND_MEMORY, follows);

    smooth(filters, sample, velocity, speed, follows, readings);
    readings->made = made;
    readings->played = spi_only(follows, sample->played);
    readings->rate = sample->played / sample->seconds;
    readings->noise = filters->noise;
    readings->trend = filters->trend;
    readings->sample_speed = speed;
    readings->sample_seconds = sample->seconds;
    remember(filters, sample, velocity, speed, slope, made);
}

void spi_velocity_filter_add(spi_velocity_filter *filters, const spi_steps *steps, spi_mask ends,
                             spi_readings *readings) {
    spi_steps sample = joined(&filters->pending, steps);
    spi_lanes3 velocity = spi_lanes3_scale(sample.moved, 1 / sample.played);
    spi_lanes speed = spi_lanes3_norm(velocity);
    spi_mask complete = ends & (sample.seconds >= SHORTEST_SAMPLE);
    spi_mask made = complete & (speed < ABSURD_SPEED);
    spi_mask seasoned = made & (filters->samples >= 3);
    if (spi_mask_all(seasoned)) {
        spi_mask all = spi_mask_of(SPI_ALL_LANES);
        filters->pending = (spi_steps){0};
        take(filters, &sample, velocity, speed, all, all, all, readings);
        return;
    }
    filters->pending = only(~complete, sample);
    spi_velocity_filter_rebase(filters, complete & ~made);
    spi_mask follows = made & (filters->samples > 0);
    filters->samples += spi_only(made & ~seasoned, spi_lanes_of(1));
    take(filters, &sample, velocity, speed, made, follows, seasoned, readings);
}
