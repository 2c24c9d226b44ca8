#include "client/cli/slide/best_loop.h"

#include <math.h>

/* In seconds. */
static const double STEP = 1.0 / 60;
static const double LONGEST_SEARCH = 120;
static const double SHORTEST_LOOP = 0.2;
static const double LONGEST_LOOP = 4;
static const float VELOCITY_REACH = 0.05f; /* a velocity counts as the way that it goes in this */
static const float WIDEST_SEAM = 0.08f;    /* what the feet would need to cross it */

/* Heights a second. Feet that are slower stand, and would loop perfectly. */
static const float SLOWEST_FEET = 0.15f;

/* All the soles' points at even steps, in heights. */
typedef struct trail {
    vec3s *places;
    float *distances; /* summed from the start, of the slowest point in each step */
    size_t point_count;
    size_t frame_count;
    double step;
} trail;

static vec3s place_of(const trail *feet, size_t frame, size_t point) {
    return feet->places[frame * feet->point_count + point];
}

static vec3s velocity_of(const trail *feet, size_t frame, size_t point) {
    size_t from = frame - (frame > 0);
    size_t to = frame + (frame + 1 < feet->frame_count);
    return glms_vec3_divs(glms_vec3_sub(place_of(feet, to, point), place_of(feet, from, point)),
                          (float)((double)(to - from) * feet->step));
}

static void sample(trail *feet, const spi_legs *legs, const spi_performance *performance) {
    const spi_profile *profile = legs->profile;
    for (size_t frame = 0; frame < feet->frame_count; frame++) {
        double time = performance->first_time + (double)frame * feet->step;
        for (size_t i = 0; i < feet->point_count; i++) {
            vec3s place = spi_legs_locate(legs, i, performance, time);
            feet->places[frame * feet->point_count + i] = glms_vec3_divs(place, profile->height);
        }
    }
    for (size_t frame = 1; frame < feet->frame_count; frame++) {
        float least = INFINITY;
        for (size_t i = 0; i < feet->point_count; i++) {
            least = fminf(
                least, glms_vec3_distance(place_of(feet, frame, i), place_of(feet, frame - 1, i)));
        }
        feet->distances[frame] = feet->distances[frame - 1] + least;
    }
}

/* The seconds in which the feet would cross the seam. In a gait even the planted foot moves all
 * the time, which tells it from a kick or a shuffle. */
static float width_of(const trail *feet, size_t start, size_t end) {
    float pace = (feet->distances[end] - feet->distances[start]) /
                 (float)((double)(end - start) * feet->step);
    if (pace < SLOWEST_FEET) {
        return INFINITY;
    }
    float gap = 0;
    float speed = 0;
    for (size_t i = 0; i < feet->point_count; i++) {
        vec3s velocity = velocity_of(feet, start, i);
        gap += glms_vec3_distance(place_of(feet, start, i), place_of(feet, end, i)) +
               VELOCITY_REACH * glms_vec3_distance(velocity, velocity_of(feet, end, i));
        speed += glms_vec3_norm(velocity);
    }
    return speed < SLOWEST_FEET * (float)feet->point_count ? INFINITY : gap / speed;
}

static spi_best_loop narrowest(const trail *feet) {
    spi_best_loop best = {0};
    float least = WIDEST_SEAM;
    size_t shortest = (size_t)ceil(SHORTEST_LOOP / feet->step);
    size_t longest = (size_t)(LONGEST_LOOP / feet->step);
    for (size_t length = shortest; length <= longest; length++) {
        for (size_t start = 0; start + length < feet->frame_count; start++) {
            float width = width_of(feet, start, start + length);
            if (width < least) {
                least = width;
                best = (spi_best_loop){(double)start * feet->step, (double)length * feet->step};
            }
        }
    }
    return best;
}

bool spi_best_loop_find(const spi_legs *legs, const spi_performance *performance,
                        spi_best_loop *seam, spi_error *error) {
    double duration = performance->last_time - performance->first_time;
    *seam = (spi_best_loop){0};
    if (legs->profile->foot_count == 0 || duration < SHORTEST_LOOP) {
        return true;
    }
    if (performance->loops && !performance->travels && duration <= LONGEST_LOOP) {
        *seam = (spi_best_loop){performance->first_time, duration};
        return true;
    }
    double steps = round(fmin(duration, LONGEST_SEARCH) / STEP);
    trail feet = {.point_count = legs->profile->foot_point_count,
                  .frame_count = (size_t)steps + 1,
                  .step = fmin(duration, LONGEST_SEARCH) / steps};
    feet.places = spi_allocate_zeroed(NULL, feet.frame_count * feet.point_count, sizeof(vec3s));
    feet.distances = spi_allocate_zeroed(NULL, feet.frame_count, sizeof(float));
    bool allocated = feet.places && feet.distances;
    if (allocated) {
        sample(&feet, legs, performance);
        *seam = narrowest(&feet);
        seam->start += performance->first_time;
    }
    spi_release(NULL, feet.places);
    spi_release(NULL, feet.distances);
    return allocated || spi_fail(error, "there is no memory to find where the clip loops");
}
