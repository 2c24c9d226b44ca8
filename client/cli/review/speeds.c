#include "client/cli/review/speeds.h"

#include "client/calibration/local_play.h"

static const double HERTZ = 60;

static vec3s from_center(const spi_actor *actor, size_t region, double time) {
    return glms_vec3_sub(spi_actor_part(actor, &actor->regions[region], time),
                         spi_actor_bone(actor, actor->performance->center, time));
}

spi_speeds spi_speeds_measure(const spi_actor *actor) {
    const spi_performance *it = actor->performance;
    size_t steps = (size_t)ceil(spi_local_play_length(it) * HERTZ);
    spi_speeds speeds = {.count = steps < SPI_MAX_SPEEDS ? steps : SPI_MAX_SPEEDS,
                         .top_region = -1};
    for (size_t region = 0; region < actor->profile->region_count; region++) {
        vec3s before = from_center(actor, region, 0);
        for (size_t i = 0; i < steps; i++) {
            double step = actor->end / (double)steps;
            double time = (double)(i + 1) * step;
            vec3s place = from_center(actor, region, time);
            float speed = (float)(glms_vec3_distance(before, place) / step / it->height);
            float *value = &speeds.values[i * speeds.count / steps];
            *value = fmaxf(*value, speed);
            if (speed > speeds.top) {
                speeds.top = speed;
                speeds.top_time = time;
                speeds.top_region = (int)region;
            }
            before = place;
        }
    }
    return speeds;
}
