#include "client/cli/play/speedometer.h"

static vec3s centre_of(const spi_clip_setup *setup, const spi_region *region, double time) {
    vec3s centre = {0};
    for (uint32_t i = 0; i < region->point_count; i++) {
        const spi_point *point = &region->points[i];
        centre = glms_vec3_muladds(spi_clip_setup_locate(setup, point, time), point->share, centre);
    }
    if (region->relative_to != SPI_NO_BONE) {
        spi_point base = {.bone = region->relative_to};
        centre = glms_vec3_sub(centre, spi_clip_setup_locate(setup, &base, time));
    }
    return centre;
}

static float distance_moved(const spi_clip_setup *setup, const spi_region *region, double from,
                            double to) {
    vec3s step = glms_vec3_sub(centre_of(setup, region, to), centre_of(setup, region, from));
    if (region->point_count == 0 || (region->world_space && region->relative_to == SPI_NO_BONE)) {
        spi_travel start = spi_performance_travel(&setup->performance, from);
        spi_travel end = spi_performance_travel(&setup->performance, to);
        for (int axis = 0; axis < 3; axis++) {
            step.raw[axis] += (float)(end.position[axis] - start.position[axis]);
        }
    }
    return glms_vec3_norm(step);
}

bool spi_speedometer_read(const spi_clip_setup *setup, spi_moment from, spi_moment to,
                          spi_run *run) {
    const spi_profile *profile = setup->profile;
    for (size_t i = 0; i < profile->region_count; i++) {
        const spi_region *region = &profile->regions[i];
        double speed =
            distance_moved(setup, region, from.clip_time, to.clip_time) / (to.time - from.time);
        spi_run_speed reading = {(from.time + to.time) / 2, (float)(speed / profile->height)};
        if (!spi_run_add_speed(run, region->name, reading)) {
            return false;
        }
    }
    return true;
}
