#include "core/analysis/beat.h"

#include <math.h>

#include "core/model/number.h"

/* Rounding does not add up, so times that stay this many slacks off the beat have left it. */
#define LONGEST_LAG 1.5f
#define LAG_KEPT 0.8f
/* The share of the trust that one step can decide. */
#define PERSUASION 0.3f
/* Less trust than this may have come from rounding alone. */
#define LEAST_TRUST 0.01f
#define BEATS_AVERAGED 64.0f

/* Returns whether the step fits. One that does not is a hitch or a pause, and two are a new beat.
 */
static bool keep_time(spi_beat *beat, spi_rough_step step) {
    float off = step.seconds - step.beats * beat->seconds;
    float lag = LAG_KEPT * beat->lag + off;
    bool fits =
        beat->averaged > 0 && fabsf(off) <= step.slack && fabsf(lag) <= LONGEST_LAG * step.slack;
    if (fits) {
        float beats = (float)beat->averaged + step.beats;
        beat->seconds += off / beats;
        beat->averaged = (uint8_t)spi_minf(beats, BEATS_AVERAGED);
        beat->lag = lag;
    } else if (beat->missed || beat->averaged <= 1) {
        beat->seconds = step.seconds / step.beats;
        beat->averaged = 1;
        beat->lag = 0;
    }
    beat->missed = !fits;
    return fits;
}

/* Adds a speed to the last two, and returns how far it is from their straight line, as a share of
 * all three. */
static float add_speed(float last[2], float speed) {
    float bend =
        fabsf(speed - 2 * last[0] + last[1]) / (fabsf(speed) + 2 * fabsf(last[0]) + fabsf(last[1]));
    last[1] = last[0];
    last[0] = speed;
    return bend;
}

/* A step on which both clocks agree changes nothing. */
static void weigh(spi_beat *beat, spi_rough_step step) {
    float by_times = add_speed(beat->per_second, step.moved / step.seconds);
    float by_beat = add_speed(beat->per_beat, step.moved / step.beats);
    if (beat->known < 2) {
        beat->known++;
    } else if (isnormal(by_times + by_beat)) {
        float vote = (by_times - by_beat) / (by_times + by_beat);
        beat->trust += PERSUASION * (vote - fabsf(vote) * beat->trust);
    }
}

float spi_beat_time(spi_beat *beat, spi_rough_step step) {
    if (step.is_key != beat->of_keys) {
        *beat = (spi_beat){.of_keys = step.is_key};
    }
    if (!keep_time(beat, step)) {
        spi_beat_break(beat);
        return step.seconds;
    }
    weigh(beat, step);
    return beat->trust > LEAST_TRUST ? step.beats * beat->seconds : step.seconds;
}
