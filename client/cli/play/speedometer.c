#include "client/cli/play/speedometer.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "core/model/humanoid.h"

static int followed_bone(const spi_skeleton *skeleton, const spi_region_spec *region) {
    assert(region->point_count <= 1);
    for (size_t i = 0; region->point_count > 0 && i < skeleton->bone_count; i++) {
        if (strcmp(skeleton->names[i], region->points[0].bone) == 0) {
            return (int)i;
        }
    }
    return SPI_NO_FOLLOWED_BONE;
}

bool spi_speedometer_open(spi_speedometer *meter, const spi_performance *performance,
                          spi_error *error) {
    const spi_skeleton *skeleton = &performance->clip->skeleton;
    spi_profile_spec spec = {.skeleton = (const char *const *)skeleton->names,
                             .skeleton_count = skeleton->bone_count};
    spi_humanoid humanoid;
    if (!spi_humanoid_complete(&spec, &humanoid, error)) {
        return false;
    }
    *meter = (spi_speedometer){.performance = performance, .region_count = spec.region_count};
    for (size_t i = 0; i < spec.region_count; i++) {
        meter->regions[i].name = spec.regions[i].name;
        meter->regions[i].bone = followed_bone(skeleton, &spec.regions[i]);
    }
    return true;
}

static void locate(const spi_performance *performance, int bone, double time, double place[3]) {
    if (bone == SPI_NO_FOLLOWED_BONE) {
        spi_travel travel = spi_performance_travel(performance, time);
        memcpy(place, travel.position, sizeof travel.position);
        return;
    }
    float position[3];
    spi_performance_pose(performance, time, &bone, 1, position, NULL);
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = position[axis];
    }
}

bool spi_speedometer_read(const spi_speedometer *meter, double from, double to, spi_run *run) {
    for (size_t i = 0; i < meter->region_count; i++) {
        double start[3];
        double end[3];
        locate(meter->performance, meter->regions[i].bone, from, start);
        locate(meter->performance, meter->regions[i].bone, to, end);
        double step = hypot(hypot(end[0] - start[0], end[1] - start[1]), end[2] - start[2]);
        spi_run_speed speed = {.time = (from + to) / 2,
                               .strength =
                                   (float)(step / (to - from) / meter->performance->height)};
        if (!spi_run_add_speed(run, meter->regions[i].name, speed)) {
            return false;
        }
    }
    return true;
}
