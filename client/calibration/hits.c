#include "client/calibration/hits.h"

#include <math.h>

#include "base/memory.h"
#include "client/calibration/clip_rig.h"
#include "client/calibration/local_play.h"
#include "core/hits/find_hits.h"
#include "core/model/vector.h"

static const double HERTZ = 60; /* the finest at which hits are looked for */

typedef struct tracer {
    const spi_profile *profile;
    const spi_performance *performance;
    int bones[SPI_MAX_REQUIRED_BONES]; /* in the skeleton */
    /* Of the required bones, at one moment. */
    float positions[SPI_MAX_REQUIRED_BONES][3];
    float rotations[SPI_MAX_REQUIRED_BONES][4];
} tracer;

static spi_vec centre_of(const tracer *self, const spi_region *region) {
    spi_vec centre = spi_zero();
    for (const spi_point *it = region->points; it < region->points + region->point_count; it++) {
        spi_vec offset =
            spi_rotate(spi_lanes_load(self->rotations[it->bone]), spi_vec_of(it->offset));
        spi_vec place = spi_add(spi_vec_of(self->positions[it->bone]), offset);
        centre = spi_add_scaled(centre, place, it->share);
    }
    bool relative = region->relative_to != SPI_NO_BONE;
    return relative ? spi_sub(centre, spi_vec_of(self->positions[region->relative_to])) : centre;
}

static void trace_moment(tracer *self, double time, float (*points)[3]) {
    const spi_performance *performance = self->performance;
    spi_performance_pose(performance, time, self->bones, self->profile->bone_count,
                         (float *)self->positions, (float *)self->rotations);
    spi_travel from = spi_performance_travel(performance, performance->first_time);
    spi_travel to = spi_performance_travel(performance, time);
    for (uint32_t i = 0; i < self->profile->region_count; i++) {
        const spi_region *region = &self->profile->regions[i];
        spi_vec centre = centre_of(self, region);
        for (int axis = 0; axis < 3; axis++) {
            double place = region->point_count ? SPI_LANE(centre, axis)
                                               : to.position[axis] - from.position[axis];
            points[i][axis] = isnan(place) ? 0 : spi_narrow(place);
        }
    }
}

static bool judge(const spi_profile *profile, const spi_performance *performance,
                  spi_verdict *verdict) {
    tracer self = {profile, performance};
    for (uint32_t i = 0; i < profile->bone_count; i++) {
        self.bones[i] = spi_clip_rig_bone(&performance->clip->skeleton, profile->bones[i]);
    }
    double length = spi_local_play_length(performance);
    size_t steps = (size_t)round(length * HERTZ);
    float *times = spi_allocate_zeroed(NULL, steps + 1, sizeof *times);
    float(*points)[3] =
        spi_allocate_zeroed(NULL, (steps + 1) * profile->region_count, sizeof *points);
    for (size_t i = 0; times && points && i <= steps; i++) {
        double since = i ? length * (double)i / (double)steps : 0;
        times[i] = (float)(spi_performance_start(performance) + since);
        trace_moment(&self, performance->first_time + since, points + i * profile->region_count);
    }
    spi_trace trace = {
        profile, performance->clip->name,   spi_profile_all_regions(profile), steps + 1,
        times,   (const float(*)[3])points, .blend_out_start = FLT_MAX};
    bool judged = times && points && spi_find_hits(&trace, NULL, verdict);
    spi_release(NULL, times);
    spi_release(NULL, points);
    return judged;
}

static float hundredths(float number) {
    return roundf(number * 100) / 100;
}

bool spi_find_clip_hits(const sp_profile *profile, const spi_performance *performance,
                        spi_clip_hits *found, spi_error *error) {
    spi_profile *checked = NULL;
    if (spi_profile_create(profile, NULL, &checked, error) != SP_OK) {
        return false;
    }
    spi_verdict verdict = {0};
    bool judged = judge(checked, performance, &verdict);
    spi_profile_release(checked);
    *found = (spi_clip_hits){.confidence = hundredths(verdict.confidence)};
    for (const spi_hit *hit = verdict.hits; hit < verdict.hits + verdict.count; hit++) {
        found->items[found->count++] =
            (sp_hit){sizeof(sp_hit), hundredths(hit->strength), profile->regions[hit->region].name,
                     floorf(hit->open * 1000) / 1000, ceilf(hit->close * 1000) / 1000};
    }
    return judged || spi_fail(error, "there is no memory for its hits");
}
