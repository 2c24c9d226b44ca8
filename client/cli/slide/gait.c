#include "client/cli/slide/gait.h"

#include <math.h>

#include "client/clips/motion/quantile.h"

/* A point is low within this share of its rise, plus this many heights. */
static const float LOW_SHARE = 0.15f;
static const float LOW_MARGIN = 0.005f;
/* A low point rides the ground if their velocities differ by less than this share. */
static const float RIDING_SHARE = 0.5f;
/* One that rises or sinks at this share of the ground's speed is rolling over a heel or a toe. */
static const float ROLLING_SHARE = 0.06f;
/* Heights a second. Anything slower is a march on the spot. */
static const float SLOWEST_GAIT = 0.1f;

/* What is left of the seam is spread over the loop. */
static void sample(spi_gait *gait, size_t index, const spi_performance *performance) {
    spi_gait_point *point = &gait->points[index];
    spi_best_loop loop = gait->loop;
    vec3s gap =
        glms_vec3_sub(spi_legs_locate(gait->legs, index, performance, loop.start),
                      spi_legs_locate(gait->legs, index, performance, loop.start + loop.seconds));
    for (int i = 0; i < SPI_GAIT_SAMPLES; i++) {
        float phase = (float)i / SPI_GAIT_SAMPLES;
        vec3s place =
            spi_legs_locate(gait->legs, index, performance, loop.start + phase * loop.seconds);
        point->places[i] = glms_vec3_muladds(gap, phase, place);
        point->centre = glms_vec3_muladds(point->places[i], 1.0f / SPI_GAIT_SAMPLES, point->centre);
    }
}

static void plant_where_low(spi_gait_point *point, const spi_profile *profile) {
    int up = spi_profile_up(profile);
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (int i = 0; i < SPI_GAIT_SAMPLES; i++) {
        lowest = fminf(lowest, point->places[i].raw[up]);
        highest = fmaxf(highest, point->places[i].raw[up]);
    }
    float limit = lowest + LOW_SHARE * (highest - lowest) + LOW_MARGIN * profile->height;
    for (int i = 0; i < SPI_GAIT_SAMPLES; i++) {
        point->planted[i] = point->places[i].raw[up] <= limit;
    }
}

vec3s spi_gait_velocity(const spi_gait *gait, size_t point, int sample) {
    const vec3s *places = gait->points[point].places;
    vec3s step = glms_vec3_sub(places[(sample + 1) % SPI_GAIT_SAMPLES], places[sample]);
    return glms_vec3_scale(step, (float)(SPI_GAIT_SAMPLES / gait->loop.seconds));
}

/* A swinging foot may skim the floor, but not for as long as it stands on it. */
static vec3s median_velocity(const spi_gait *gait, float *scratch) {
    vec3s median;
    for (int axis = 0; axis < 3; axis++) {
        size_t count = 0;
        for (size_t p = 0; p < gait->profile->foot_point_count; p++) {
            for (int i = 0; i < SPI_GAIT_SAMPLES; i++) {
                if (gait->points[p].planted[i]) {
                    scratch[count++] = spi_gait_velocity(gait, p, i).raw[axis];
                }
            }
        }
        median.raw[axis] = count ? spi_quantile(scratch, count, 0.5f) : 0;
    }
    return median;
}

/* Returns the mean velocity, along the ground, of what stays planted. */
static vec3s keep_riders(spi_gait *gait, vec3s ground) {
    int up = spi_profile_up(gait->profile);
    ground.raw[up] = 0;
    float speed = glms_vec3_norm(ground);
    vec3s sum = {0};
    float count = 0;
    for (size_t p = 0; p < gait->profile->foot_point_count; p++) {
        spi_gait_point *point = &gait->points[p];
        for (int i = 0; i < SPI_GAIT_SAMPLES; i++) {
            vec3s velocity = spi_gait_velocity(gait, p, i);
            point->planted[i] &= glms_vec3_distance(velocity, ground) < RIDING_SHARE * speed &&
                                 fabsf(velocity.raw[up]) < ROLLING_SHARE * speed;
            if (point->planted[i]) {
                sum = glms_vec3_add(sum, velocity);
                count++;
            }
        }
    }
    sum.raw[up] = 0;
    return glms_vec3_divs(sum, fmaxf(count, 1));
}

/* How often the point goes from well behind its centre to well ahead of it. */
static int count_swings(const spi_gait_point *point, vec3s forward) {
    float leads[SPI_GAIT_SAMPLES];
    int rearmost = 0;
    for (int i = 0; i < SPI_GAIT_SAMPLES; i++) {
        leads[i] = glms_vec3_dot(glms_vec3_sub(point->places[i], point->centre), forward);
        rearmost = leads[i] < leads[rearmost] ? i : rearmost;
    }
    float well = -leads[rearmost] / 4;
    int swings = 0;
    bool behind = true;
    for (int i = 0; i < SPI_GAIT_SAMPLES; i++) {
        float lead = leads[(rearmost + i) % SPI_GAIT_SAMPLES];
        swings += behind && lead > well;
        behind = behind ? lead <= well : lead < -well;
    }
    return swings;
}

static void measure(spi_gait *gait, float *scratch) {
    const spi_profile *profile = gait->profile;
    vec3s ground = keep_riders(gait, median_velocity(gait, scratch));
    float speed = glms_vec3_norm(ground);
    if (!(speed >= SLOWEST_GAIT * profile->height && isfinite(speed))) {
        return;
    }
    gait->speed = speed;
    gait->forward = glms_vec3_divs(ground, -speed);
    for (size_t foot = 0, first = 0; foot < profile->foot_count; foot++) {
        gait->steps += count_swings(&gait->points[first], gait->forward);
        first += profile->feet[foot].point_count;
    }
}

bool spi_gait_find(spi_gait *gait, const spi_legs *legs, const spi_performance *performance,
                   spi_error *error) {
    const spi_profile *profile = legs->profile;
    *gait = (spi_gait){legs, profile};
    if (!spi_best_loop_find(legs, performance, &gait->loop, error)) {
        return false;
    }
    if (gait->loop.seconds == 0) {
        return true;
    }
    gait->points = spi_allocate_zeroed(NULL, legs->point_count, sizeof *gait->points);
    float *scratch =
        spi_allocate_zeroed(NULL, profile->foot_point_count, sizeof(float[SPI_GAIT_SAMPLES]));
    bool allocated = gait->points && scratch;
    if (allocated) {
        for (size_t i = 0; i < legs->point_count; i++) {
            sample(gait, i, performance);
        }
        for (size_t i = 0; i < profile->foot_point_count; i++) {
            plant_where_low(&gait->points[i], profile);
        }
        measure(gait, scratch);
    }
    spi_release(NULL, scratch);
    return allocated || spi_fail(error, "there is no memory to sample the clip's strides");
}

void spi_gait_free(spi_gait *gait) {
    spi_release(NULL, gait->points);
    *gait = (spi_gait){0};
}

vec3s spi_gait_place(const spi_gait *gait, size_t point, double phase, float stride) {
    const vec3s *places = gait->points[point].places;
    size_t from = spi_gait_sample_at(phase);
    vec3s place = glms_vec3_lerp(places[from], places[(from + 1) % SPI_GAIT_SAMPLES],
                                 (float)fmod(phase * SPI_GAIT_SAMPLES, 1));
    float lead = glms_vec3_dot(glms_vec3_sub(place, gait->points[point].centre), gait->forward);
    return glms_vec3_muladds(gait->forward, (stride - 1) * lead, place);
}

bool spi_gait_is_planted(const spi_gait *gait, size_t point, double phase) {
    return gait->points[point].planted[spi_gait_sample_at(phase)];
}
