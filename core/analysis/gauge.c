#include "core/analysis/gauge.h"

#include "core/model/number.h"

/* Shorter steps are joined, so that a high tick rate does not magnify noise. */
#define SHORTEST_STEP 0.013f
#define SMOOTHING 0.035f
/* Heights a second. Past it lies only overflow. */
#define ABSURD_SPEED 1e6f

void spi_gauge_rebase(spi_gauge *gauge) {
    *gauge = (spi_gauge){0};
}

bool spi_gauge_add(spi_gauge *gauge, const spi_step *step, spi_reading *reading) {
    gauge->moved = glms_vec3_add(gauge->moved, step->moved);
    gauge->seconds += step->seconds;
    gauge->played += step->seconds * step->rate;
    if (gauge->seconds < SHORTEST_STEP) {
        return false;
    }
    float share = 0;
    if (gauge->last_played > 0) {
        share = spi_clampf((SMOOTHING - gauge->played) / gauge->last_played, 0, 1);
    }
    float played = gauge->played + share * gauge->last_played;
    float seconds = gauge->seconds + share * gauge->last_seconds;
    vec3s velocity =
        glms_vec3_divs(glms_vec3_muladds(gauge->last_moved, share, gauge->moved), played);
    *reading = (spi_reading){
        .time =
            step->end - (gauge->seconds * gauge->played / 2 +
                         share * gauge->last_played * (gauge->seconds + gauge->last_seconds / 2)) /
                            played,
        .velocity = velocity,
        .speed = glms_vec3_norm(velocity),
        .rate = played / seconds,
        .span = gauge->last_played > 0 ? gauge->played : 0,
    };
    if (!(reading->speed < ABSURD_SPEED)) {
        spi_gauge_rebase(gauge);
        return false;
    }
    *gauge = (spi_gauge){
        .last_moved = gauge->moved, .last_seconds = gauge->seconds, .last_played = gauge->played};
    return true;
}
