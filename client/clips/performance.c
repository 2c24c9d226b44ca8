#include "client/clips/performance.h"

#include <string.h>

#include "base/memory.h"
#include "client/clips/body.h"
#include "client/clips/geometry.h"

enum {
    MAX_TAPS = 256, /* frames either side that go into a point of the track */
    KNOTS = 4,      /* frames that go into a sample */
};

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
        double weight = 1 + cos(M_PI * t);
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

static bool find_rig(const spi_clip *clip, spi_rig *rig, spi_error *error) {
    const spi_skeleton *skeleton = &clip->skeleton;
    if (spi_rig_find((const char *const *)skeleton->names, skeleton->bone_count, rig, error)) {
        return true;
    }
    const spi_rig_side side = {SPI_RIG_ABSENT, SPI_RIG_ABSENT, SPI_RIG_ABSENT};
    *rig = (spi_rig){SPI_RIG_ABSENT, SPI_RIG_ABSENT, SPI_RIG_ABSENT, side, side};
    return false;
}

static void measure_body(spi_performance *performance, const spi_body_hints *hints) {
    const spi_clip *clip = performance->clip;
    const spi_rig *rig = performance->humanoid ? &performance->rig : NULL;
    float height = hints->height > 0 ? hints->height : spi_body_height(clip, rig);
    performance->center = spi_body_center(clip, rig);
    performance->height = height;
    performance->up = hints->has_up ? hints->up : spi_body_up_axis(clip, rig, height);
    performance->meters_per_unit = spi_body_meters_per_unit(height);
}

static bool lay_track(spi_performance *performance, spi_error *error) {
    const spi_clip *clip = performance->clip;
    performance->track = spi_allocate_zeroed(NULL, clip->frame_count, sizeof *performance->track);
    if (!performance->track) {
        return spi_fail(error, "there is no memory for the clip's travel");
    }
    for (size_t frame = clip->first_frame; frame < clip->frame_count; frame++) {
        vec3s position = smoothed_position(clip, performance->center, frame);
        position.raw[performance->up] = 0;
        memcpy(performance->track[frame], position.raw, sizeof position.raw);
    }
    performance->travels = true;
    return true;
}

bool spi_performance_open_any(spi_performance *performance, const spi_clip *clip,
                              const spi_body_hints *hints, spi_error *error) {
    *performance = (spi_performance){0};
    spi_performance opened = {
        .clip = clip,
        .first_time = (double)clip->first_frame * clip->frame_time,
        .last_time = (double)(clip->frame_count - 1) * clip->frame_time,
    };
    opened.humanoid = find_rig(clip, &opened.rig, NULL);
    measure_body(&opened, hints ? hints : &(spi_body_hints){0});
    if (opened.height < 1e-6f) {
        return spi_fail(error, "the skeleton has no height: its head and feet are at one point");
    }
    if (!lay_track(&opened, error)) {
        return false;
    }
    *performance = opened;
    return true;
}

bool spi_performance_open(spi_performance *performance, const spi_clip *clip, spi_error *error) {
    *performance = (spi_performance){0};
    spi_rig rig;
    return find_rig(clip, &rig, error) && spi_performance_open_any(performance, clip, NULL, error);
}

void spi_performance_close(spi_performance *performance) {
    spi_release(NULL, performance->track);
    *performance = (spi_performance){0};
}

/* A moment as a Catmull-Rom blend of the frames around it. */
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
