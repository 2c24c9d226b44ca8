#include "client/clips/motion/performance.h"

#include <string.h>

#include "base/memory.h"
#include "client/clips/motion/body.h"
#include "client/clips/motion/geometry.h"
#include "client/clips/motion/root_motion.h"

enum {
    KNOTS = 4, /* frames that go into a sample */
};

/* The caller's word counts before the file's, and that before what the motion suggests. */
static void measure_body(spi_performance *performance, const spi_body_hints *hints) {
    const spi_clip *clip = performance->clip;
    const spi_rig *rig = performance->humanoid ? &performance->rig : NULL;
    int up = hints->has_up ? hints->up : clip->body.up;
    if (!hints->has_up && !clip->body.has_up) {
        up = spi_body_up_axis(clip, rig);
    }
    float height = hints->height > 0 ? hints->height : clip->body.height;
    if (height <= 0) {
        height = spi_body_height(clip, rig, up);
    }
    performance->center = spi_body_center(clip, rig);
    performance->up = up;
    performance->height = height;
    performance->meters_per_unit = spi_body_meters_per_unit(height, clip->body.meters_per_unit);
}

bool spi_performance_open_any(spi_performance *performance, const spi_clip *clip,
                              const spi_body_hints *hints, spi_error *error) {
    *performance = (spi_performance){0};
    spi_performance opened = {
        .clip = clip,
        .first_time = (double)clip->first_frame * clip->frame_time,
        .last_time = (double)(clip->frame_count - 1) * clip->frame_time,
    };
    opened.humanoid = spi_body_find_rig(clip, &opened.rig, NULL);
    measure_body(&opened, hints ? hints : &(spi_body_hints){0});
    if (opened.height < 1e-6f) {
        return spi_fail(error, "the skeleton has no height: its head and feet are at one point");
    }
    if (!spi_root_motion_extract(&opened, error)) {
        return false;
    }
    *performance = opened;
    return true;
}

bool spi_performance_open(spi_performance *performance, const spi_clip *clip, spi_error *error) {
    *performance = (spi_performance){0};
    spi_rig rig;
    return spi_body_find_rig(clip, &rig, error) &&
           spi_performance_open_any(performance, clip, NULL, error);
}

void spi_performance_close(spi_performance *performance) {
    spi_release(NULL, performance->track);
    *performance = (spi_performance){0};
}

/* A moment as a blend of the frames around it: Catmull-Rom, or straight if the clip is keyed. */
typedef struct blend {
    size_t frames[KNOTS];
    double weights[KNOTS];
    double slopes[KNOTS]; /* of the weights, by the frame */
} blend;

/* Replaces a knot beyond the clip by the straight continuation of the two before it. */
static void continue_straight(double *weights, int outside, int edge, int inner) {
    weights[edge] += 2 * weights[outside];
    weights[inner] -= weights[outside];
    weights[outside] = 0;
}

static blend blend_at(const spi_clip *clip, double time) {
    size_t first = clip->first_frame;
    size_t last = clip->frame_count - 1;
    if (first == last) {
        return (blend){.frames = {first, first, first, first}, .weights = {0, 1}};
    }
    double place = fmin(fmax(time / clip->frame_time, (double)first), (double)last);
    size_t frame = (size_t)place < last ? (size_t)place : last - 1;
    double t = place - (double)frame;
    blend mix = {
        .frames = {frame - 1, frame, frame + 1, frame + 2},
        .weights = {t * (t * (1 - 0.5 * t) - 0.5), t * t * (1.5 * t - 2.5) + 1,
                    t * (t * (2 - 1.5 * t) + 0.5), t * t * (0.5 * t - 0.5)},
        .slopes = {t * (2 - 1.5 * t) - 0.5, t * (4.5 * t - 5), t * (4 - 4.5 * t) + 0.5,
                   t * (1.5 * t - 1)},
    };
    if (clip->keyed) {
        return (blend){
            .frames = {frame, frame, frame + 1, frame + 1},
            .weights = {0, 1 - t, t},
            .slopes = {0, -1, 1},
        };
    }
    if (frame == first) {
        mix.frames[0] = first;
        continue_straight(mix.weights, 0, 1, 2);
        continue_straight(mix.slopes, 0, 1, 2);
    }
    if (frame + 1 == last) {
        mix.frames[3] = last;
        continue_straight(mix.weights, 3, 2, 1);
        continue_straight(mix.slopes, 3, 2, 1);
    }
    return mix;
}

/* Relative to one of the knots, so that a track that stands still gives exactly 0. */
static double blend_track(const spi_performance *performance, const blend *mix,
                          const double *weights, int axis) {
    double sum = 0;
    for (int k = 0; k < KNOTS; k++) {
        sum += weights[k] * ((double)performance->track[mix->frames[k]][axis] -
                             performance->track[mix->frames[1]][axis]);
    }
    return sum;
}

spi_travel spi_performance_travel(const spi_performance *performance, double time) {
    blend mix = blend_at(performance->clip, time);
    spi_travel travel = {.rotation = {0, 0, 0, 1}};
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double slope = blend_track(performance, &mix, mix.slopes, axis);
        travel.position[axis] = performance->track[mix.frames[1]][axis] +
                                blend_track(performance, &mix, mix.weights, axis);
        squared += slope * slope;
    }
    travel.speed = (float)(sqrt(squared) / performance->clip->frame_time);
    return travel;
}

static void blend_position(const spi_performance *performance, const blend *mix, size_t bone,
                           float *position) {
    for (int axis = 0; axis < 3; axis++) {
        double sum = 0;
        for (int k = 0; k < KNOTS; k++) {
            double world = spi_clip_frame(performance->clip, mix->frames[k])[bone].position[axis];
            sum += mix->weights[k] * (world - performance->track[mix->frames[k]][axis]);
        }
        position[axis] = (float)sum;
    }
}

/* A quaternion and its negative are one rotation, so each knot is taken on the same side. */
static void blend_rotation(const spi_clip *clip, const blend *mix, size_t bone, float *rotation) {
    versors side = spi_rotation_of(&spi_clip_frame(clip, mix->frames[1])[bone]);
    versors sum = {0};
    for (int k = 0; k < KNOTS; k++) {
        versors knot = spi_rotation_of(&spi_clip_frame(clip, mix->frames[k])[bone]);
        float weight = (float)(glms_quat_dot(knot, side) < 0 ? -mix->weights[k] : mix->weights[k]);
        glm_vec4_muladds(knot.raw, weight, sum.raw);
    }
    sum = glms_quat_normalize(sum);
    memcpy(rotation, sum.raw, sizeof sum.raw);
}

void spi_performance_pose(const spi_performance *performance, double time, const int *bones,
                          size_t count, float *positions, float *rotations) {
    blend mix = blend_at(performance->clip, time);
    for (size_t i = 0; i < count; i++) {
        size_t bone = bones ? (size_t)bones[i] : i;
        blend_position(performance, &mix, bone, positions + 3 * i);
        if (rotations) {
            blend_rotation(performance->clip, &mix, bone, rotations + 4 * i);
        }
    }
}
