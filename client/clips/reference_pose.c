#include "client/clips/reference_pose.h"

#include <string.h>

#include "base/memory.h"
#include "client/clips/motion/geometry.h"
#include "client/clips/motion/quantile.h"

enum {
    COMPARED_FRAMES = 15,
    LONGEST_STRIDE = 6, /* frames from one key of a capture to the next */
};

/* In spreads, which are about a quarter of a humanoid's height. */
static const float least_jump = 0.1f;
static const float least_smear = 0.04f;

static const double longest_smear = 0.05; /* seconds */

typedef float (*frame_measure)(const spi_clip *clip, size_t frame);

/* How far the bones are from their middle, on average. */
static float spread(const spi_clip *clip, size_t frame) {
    int count = (int)clip->skeleton.bone_count;
    vec3s middle = glms_vec3_zero();
    for (int i = 0; i < count; i++) {
        middle = glms_vec3_muladds(spi_clip_position(clip, frame, i), 1 / (float)count, middle);
    }
    float sum = 0;
    for (int i = 0; i < count; i++) {
        sum += glms_vec3_distance(spi_clip_position(clip, frame, i), middle);
    }
    return sum / (float)count;
}

/* How far the bones are, on average, from the next frame, led back by `lead` of its own step. */
static float distance_from_next(const spi_clip *clip, size_t frame, float lead) {
    int count = (int)clip->skeleton.bone_count;
    float sum = 0;
    for (int i = 0; i < count; i++) {
        vec3s expected = glms_vec3_lerp(spi_clip_position(clip, frame + 1, i),
                                        spi_clip_position(clip, frame + 2, i), -lead);
        sum += glms_vec3_distance(spi_clip_position(clip, frame, i), expected);
    }
    return sum / (float)count;
}

static float step(const spi_clip *clip, size_t frame) {
    return distance_from_next(clip, frame, 0);
}

/* Unlike the step, this is small in a fast run too. */
static float surprise(const spi_clip *clip, size_t frame) {
    return distance_from_next(clip, frame, 1);
}

/* The median over the frames that follow the first. */
static float usual(const spi_clip *clip, frame_measure measure) {
    float values[COMPARED_FRAMES];
    size_t count = 0;
    for (; count < COMPARED_FRAMES && count + 3 < clip->frame_count; count++) {
        values[count] = measure(clip, count + 1);
    }
    return spi_quantile(values, count, 0.5f);
}

size_t spi_count_reference_frames(const spi_clip *clip) {
    if (clip->frame_count < 4) {
        return 0;
    }
    float size = spread(clip, 1);
    if (surprise(clip, 0) <= fmaxf(least_jump * size, 5 * usual(clip, surprise)) ||
        step(clip, 0) <= step(clip, 1)) {
        return 0;
    }
    float smear = fmaxf(least_smear * size, 2.5f * usual(clip, step));
    size_t count = 1;
    while (count + 2 < clip->frame_count && (double)count * clip->frame_time < longest_smear &&
           step(clip, count) > smear) {
        count++;
    }
    return count;
}

bool spi_skip_keyed_reference_pose(spi_clip *clip, spi_error *error) {
    spi_clip thinned = {.skeleton = clip->skeleton, .frame_count = COMPARED_FRAMES + 3};
    if (clip->frame_count - clip->first_frame < thinned.frame_count * LONGEST_STRIDE) {
        return true;
    }
    size_t frame_size = clip->skeleton.bone_count * sizeof *clip->transforms;
    thinned.transforms = spi_allocate_zeroed(NULL, thinned.frame_count, frame_size);
    if (!thinned.transforms) {
        return spi_fail(error, "there is no memory for the clip");
    }
    size_t skipped = 0;
    for (size_t stride = 1; stride <= LONGEST_STRIDE && skipped == 0; stride++) {
        for (size_t i = 0; i < thinned.frame_count; i++) {
            memcpy(spi_clip_frame(&thinned, i),
                   spi_clip_frame(clip, clip->first_frame + i * stride), frame_size);
        }
        thinned.frame_time = clip->frame_time * (double)stride;
        skipped = stride * spi_count_reference_frames(&thinned);
    }
    clip->first_frame += skipped;
    spi_release(NULL, thinned.transforms);
    return true;
}
