#include "client/clips/motion/root_motion.h"

#include <string.h>

#include "base/memory.h"
#include "client/clips/motion/geometry.h"
#include "client/clips/motion/quantile.h"

enum {
    MAX_TAPS = 256 /* frames either side that go into a point of the track */
};

/* In heights. */
static const float widest_seam = 0.03f;       /* between a loop's last pose and its first */
static const float least_loop_travel = 0.05f; /* from start to end */
static const float least_travel = 0.25f;
static const float least_fall = 0.15f;
static const float widest_lunge = 1; /* of a clip in place, from where it starts */

/* Seconds either side. The window tapers, so in effect it averages over about a stride. */
static const double smoothing_reach = 0.9;

/* Where a line through the nearby positions of `bone` passes at `frame`. Unlike an average, that
 * does not fall behind a moving character where the clip's end cuts the window short. */
static vec3s smoothed_position(const spi_clip *clip, int bone, size_t frame) {
    long reach = (long)(smoothing_reach / clip->frame_time);
    long stride = 1 + reach / MAX_TAPS;
    vec3s here = spi_clip_position(clip, frame, bone);
    double moments[3] = {0}; /* the sums of the weights, times 1, t and t² */
    double sums[3][2] = {0}; /* for each axis, the weighted sums of x and t·x */
    for (long tap = -(reach / stride); tap <= reach / stride; tap++) {
        long other = (long)frame + tap * stride;
        if (other < (long)clip->first_frame || other >= (long)clip->frame_count) {
            continue;
        }
        double t = (double)(tap * stride) / (double)(reach + 1);
        double weight = 1 + cos(GLM_PI * t);
        vec3s offset = glms_vec3_sub(spi_clip_position(clip, (size_t)other, bone), here);
        moments[0] += weight;
        moments[1] += weight * t;
        moments[2] += weight * t * t;
        for (int axis = 0; axis < 3; axis++) {
            sums[axis][0] += weight * offset.raw[axis];
            sums[axis][1] += weight * t * offset.raw[axis];
        }
    }
    double determinant = moments[0] * moments[2] - moments[1] * moments[1];
    for (int axis = 0; axis < 3 && determinant > 0; axis++) {
        here.raw[axis] +=
            (float)((moments[2] * sums[axis][0] - moments[1] * sums[axis][1]) / determinant);
    }
    return here;
}

/* How far a bone has come by `frame`. */
static vec3s shift(const spi_clip *clip, int bone, size_t frame) {
    return glms_vec3_sub(spi_clip_position(clip, frame, bone),
                         spi_clip_position(clip, clip->first_frame, bone));
}

static vec3s on_ground(const spi_performance *performance, vec3s position) {
    position.raw[performance->up] = 0;
    return position;
}

static float heights_over_ground(const spi_performance *performance, vec3s way) {
    return glms_vec3_norm(on_ground(performance, way)) / performance->height;
}

/* A few bones may differ: a root that stays behind, or an animator's handle. */
static bool loops(const spi_performance *performance) {
    const spi_clip *clip = performance->clip;
    size_t last = clip->frame_count - 1;
    vec3s travel = on_ground(performance, shift(clip, performance->center, last));
    float seams[SPI_CLIP_MAX_BONES];
    for (size_t bone = 0; bone < clip->skeleton.bone_count; bone++) {
        seams[bone] = glms_vec3_distance(shift(clip, (int)bone, last), travel);
    }
    return spi_quantile(seams, clip->skeleton.bone_count, 0.9f) < widest_seam * performance->height;
}

/* How far the bone that got least far has come by the end, in heights. */
static float least_shift(const spi_performance *performance) {
    const spi_clip *clip = performance->clip;
    float least = INFINITY;
    for (int bone = 0; bone < (int)clip->skeleton.bone_count; bone++) {
        least = fminf(least,
                      heights_over_ground(performance, shift(clip, bone, clip->frame_count - 1)));
    }
    return least;
}

/* A lunge that comes back is no travel, nor is a fall, nor a keyed move that leaves a foot or the
 * root behind, as sitting down does. */
static bool travels(const spi_performance *performance) {
    const spi_clip *clip = performance->clip;
    for (size_t frame = clip->first_frame; frame < clip->frame_count; frame++) {
        if (heights_over_ground(performance, shift(clip, performance->center, frame)) >
            widest_lunge) {
            return true;
        }
    }
    vec3s whole = shift(clip, performance->center, clip->frame_count - 1);
    float way = heights_over_ground(performance, whole);
    if (performance->loops) {
        return way > least_loop_travel;
    }
    if (clip->keyed && least_shift(performance) < least_loop_travel) {
        return false;
    }
    return way > least_travel &&
           fabsf(whole.raw[performance->up]) < least_fall * performance->height;
}

static vec3s component_position(const spi_performance *performance, size_t frame) {
    const spi_clip *clip = performance->clip;
    vec3s start = spi_clip_position(clip, clip->first_frame, performance->center);
    if (!performance->travels) {
        /* A game's clips are made about the component's origin; a capture is anywhere. */
        bool about_origin = clip->keyed && heights_over_ground(performance, start) < widest_lunge;
        return about_origin ? glms_vec3_zero() : start;
    }
    if (performance->loops &&
        performance->last_time - performance->first_time < 2 * smoothing_reach) {
        /* One stride is too short to smooth, but its ends give its speed exactly. */
        size_t last = clip->frame_count - 1;
        float share = (float)(frame - clip->first_frame) / (float)(last - clip->first_frame);
        return glms_vec3_muladds(shift(clip, performance->center, last), share, start);
    }
    return smoothed_position(clip, performance->center, frame);
}

bool spi_root_motion_extract(spi_performance *performance, spi_error *error) {
    const spi_clip *clip = performance->clip;
    performance->track = spi_allocate_zeroed(NULL, clip->frame_count, sizeof *performance->track);
    if (!performance->track) {
        return spi_fail(error, "there is no memory for the clip's travel");
    }
    performance->loops = loops(performance);
    performance->travels = travels(performance);
    for (size_t frame = clip->first_frame; frame < clip->frame_count; frame++) {
        vec3s position = on_ground(performance, component_position(performance, frame));
        memcpy(performance->track[frame], position.raw, sizeof position.raw);
    }
    return true;
}
