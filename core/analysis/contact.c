#include "core/analysis/contact.h"

#include "core/model/number.h"

/* Shorter steps are smoothed, so that a high tick rate does not magnify noise. */
#define SHORTEST_STEP 0.014f

/* A foot lands and lifts this far above its floor. Rigs put their points at any height, so each
 * point is compared with its own lowest. */
#define LANDING_HEIGHT 0.011f
#define LIFTING_HEIGHT 0.016f
/* No foot is planted this far above another, whatever its floor. */
#define HIGHEST_STANCE 0.08f

/* A floor rises by itself, so that one dip does not stick; and quickly under a point that rides
 * the ground, as on a slope. It is forgotten once its foot has not come near for long. */
#define FLOOR_DRIFT 0.003f
#define FLOOR_CATCH_UP 0.08f
#define FLOOR_MEMORY 2.5f

/* A foot lands when it has this share of the ground's speed, and lifts when it goes against it. */
#define LANDING_SHARE 0.25f
#define LIFTING_SPEED 0.15f
/* A foot slower than this is at rest, and lands once it has been so for REST_TIME. */
#define REST_SPEED 0.15f
#define REST_TIME 0.07f
/* A speed that counts as much in a margin as the landing height does. */
#define SPEED_MARGIN 0.5f

/* The ground's velocity is a mean over these seconds, of points up to about this high. */
#define GROUND_MEMORY 0.12f
#define GROUND_HEIGHT 0.02f

/* At both ends of a stance a foot is low, but still slips or rolls, and so is slower than the
 * ground. A point's weight falls to a quarter this far above its floor, when its velocity changes
 * by this many times itself a second, or when it rises or sinks at this share of its speed. */
#define WEIGHT_HEIGHT 0.007f
#define WEIGHT_CHANGE 5.0f
#define WEIGHT_SLOPE 0.2f

static float bell(float squared) {
    return 1 / ((1 + squared) * (1 + squared));
}

void spi_sole_point_step(spi_sole_point *point, vec2s moved, float height, float seconds) {
    float per_second = 1 / seconds;
    float smoothing = spi_minf(seconds / SHORTEST_STEP, 1);
    vec2s change = glms_vec2_sub(glms_vec2_scale(moved, per_second), point->velocity);
    change = glms_vec2_scale(change, smoothing);
    point->velocity = glms_vec2_add(point->velocity, change);
    point->climb += ((height - point->height) * per_second - point->climb) * smoothing;
    point->height = height;
    point->floor = spi_minf(point->floor + FLOOR_DRIFT * seconds, height);

    float raised = (height - point->floor) / WEIGHT_HEIGHT;
    float per_speed2 = 1 / (glms_vec2_norm2(point->velocity) + 0.01f);
    float unsteady2 = glms_vec2_norm2(glms_vec2_scale(change, per_second / WEIGHT_CHANGE));
    float rolling = point->climb / WEIGHT_SLOPE;
    point->weight =
        bell(raised * raised) * bell(unsteady2 * per_speed2) * bell(rolling * rolling * per_speed2);
}

float spi_ground_step(vec2s *ground, const spi_sole_point *points, uint32_t count, float seconds) {
    /* Floors are not known at first, so plain height has a small say too. */
    const spi_sole_point *best = points;
    float lowest = INFINITY;
    float best_score = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        float score = 1.25f * points[i].height - points[i].floor;
        best = score < best_score ? &points[i] : best;
        best_score = spi_minf(best_score, score);
        lowest = spi_minf(lowest, points[i].height);
    }
    float raised = (best->height - best->floor) / GROUND_HEIGHT;
    float share = bell(raised * raised) * seconds / (seconds + GROUND_MEMORY);
    *ground =
        glms_vec2_add(*ground, glms_vec2_scale(glms_vec2_sub(best->velocity, *ground), share));
    return lowest;
}

static bool rides(const spi_sole_point *point, vec2s ground) {
    float speed2 = glms_vec2_norm2(ground);
    float slip2 = glms_vec2_norm2(glms_vec2_sub(point->velocity, ground));
    return speed2 > REST_SPEED * REST_SPEED && slip2 < 0.06f * speed2 &&
           point->climb * point->climb < 0.004f * speed2;
}

static void mend_floors(spi_sole sole, vec2s ground, float clearance, float seconds) {
    sole.contact->aloft = clearance < LIFTING_HEIGHT ? 0 : sole.contact->aloft + seconds;
    bool forget = sole.contact->aloft > FLOOR_MEMORY;
    for (uint32_t i = 0; i < sole.point_count; i++) {
        spi_sole_point *point = &sole.points[i];
        if (forget) {
            point->floor = point->height;
        } else if (rides(point, ground)) {
            point->floor += (point->height - point->floor) * seconds / (seconds + FLOOR_CATCH_UP);
        }
    }
}

bool spi_contact_step(spi_sole sole, vec2s ground, float lowest, float seconds,
                      spi_contact_change *change) {
    spi_contact *contact = sole.contact;
    float ground_speed = glms_vec2_norm(ground);
    vec2s along = glms_vec2_scale(ground, 1 / spi_maxf(ground_speed, REST_SPEED));
    float highest = contact->planted ? LIFTING_HEIGHT : LANDING_HEIGHT;
    bool lenient = contact->planted || contact->still >= REST_TIME;
    float slowest = lenient ? -LIFTING_SPEED : LANDING_SHARE * ground_speed;

    float margin = -INFINITY;
    float clearance = INFINITY;
    float bottom = INFINITY;
    bool still = false;
    for (uint32_t i = 0; i < sole.point_count; i++) {
        const spi_sole_point *point = &sole.points[i];
        float raised = point->height - point->floor;
        float own = spi_minf((highest - raised) / LANDING_HEIGHT,
                             (glms_vec2_dot(point->velocity, along) - slowest) / SPEED_MARGIN);
        change->point = own > margin ? i : change->point;
        margin = spi_maxf(margin, own);
        clearance = spi_minf(clearance, raised);
        bottom = spi_minf(bottom, point->height);
        still |= raised < highest && glms_vec2_norm2(point->velocity) < REST_SPEED * REST_SPEED;
    }
    margin = spi_minf(margin, (HIGHEST_STANCE - (bottom - lowest)) / LANDING_HEIGHT);
    contact->still = still && !contact->planted ? contact->still + seconds : 0;
    mend_floors(sole, ground, clearance, seconds);

    float before = contact->margin;
    contact->margin = margin;
    if ((margin > 0) == contact->planted) {
        return false;
    }
    contact->planted = !contact->planted;
    change->share = before * margin < 0 ? before / (before - margin) : 0;
    return true;
}
