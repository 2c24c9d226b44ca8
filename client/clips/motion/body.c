#include "client/clips/motion/body.h"

#include "base/memory.h"
#include "client/clips/motion/geometry.h"
#include "client/clips/motion/quantile.h"

enum {
    SAMPLES = 128 /* frames that are looked at, spread over the clip */
};

/* The share of a person's height that lies between the ankle and the base of the skull. */
static const float ankle_to_head = 0.86f;

static size_t sampled_frame(const spi_clip *clip, size_t sample) {
    return clip->first_frame + sample * (clip->frame_count - clip->first_frame) / SAMPLES;
}

static float bone_distance(const spi_clip *clip, size_t frame, int a, int b) {
    return glms_vec3_distance(spi_clip_position(clip, frame, a), spi_clip_position(clip, frame, b));
}

static vec3s between(const spi_clip *clip, size_t frame, int a, int b) {
    return glms_vec3_center(spi_clip_position(clip, frame, a), spi_clip_position(clip, frame, b));
}

/* Whether `bone` is `ancestor`, or hangs from it. Every bone hangs from SPI_CLIP_NO_PARENT. */
static bool hangs_from(const spi_skeleton *skeleton, int bone, int ancestor) {
    while (bone > ancestor) {
        bone = skeleton->parents[bone];
    }
    return bone == ancestor;
}

/* The last bone from which most of the skeleton hangs. A root that stays behind comes before it. */
static int hub(const spi_skeleton *skeleton) {
    int below[SPI_CLIP_MAX_BONES] = {0};
    for (int bone = (int)skeleton->bone_count - 1; bone > 0; bone--) {
        below[bone]++;
        if (2 * below[bone] > (int)skeleton->bone_count) {
            return bone;
        }
        if (skeleton->parents[bone] != SPI_CLIP_NO_PARENT) {
            below[skeleton->parents[bone]] += below[bone];
        }
    }
    return 0;
}

int spi_body_center(const spi_clip *clip, const spi_rig *rig) {
    if (!rig) {
        return hub(&clip->skeleton);
    }
    return rig->hips == SPI_RIG_ABSENT ? rig->torso : rig->hips;
}

typedef struct span {
    float low;
    float size;
} span;

static span span_of_bones(const spi_clip *clip, size_t frame, int axis) {
    float low = INFINITY;
    float high = -INFINITY;
    for (int bone = 0; bone < (int)clip->skeleton.bone_count; bone++) {
        low = fminf(low, spi_clip_position(clip, frame, bone).raw[axis]);
        high = fmaxf(high, spi_clip_position(clip, frame, bone).raw[axis]);
    }
    return (span){low, high - low};
}

/* A body that lies flat, as a snake does, is given a share of its length. */
static float tallness(const spi_clip *clip, size_t frame, int up) {
    float length = fmaxf(span_of_bones(clip, frame, (up + 1) % 3).size,
                         span_of_bones(clip, frame, (up + 2) % 3).size);
    return fmaxf(span_of_bones(clip, frame, up).size, length / 4);
}

bool spi_body_find_rig(const spi_clip *clip, spi_rig *rig, spi_error *error) {
    const spi_skeleton *skeleton = &clip->skeleton;
    if (spi_rig_find((const char *const *)skeleton->names, skeleton->bone_count, rig, error)) {
        return true;
    }
    const spi_rig_side side = {SPI_RIG_ABSENT, SPI_RIG_ABSENT, SPI_RIG_ABSENT};
    *rig = (spi_rig){SPI_RIG_ABSENT, SPI_RIG_ABSENT, SPI_RIG_ABSENT, side, side};
    return false;
}

/* Up the legs bone by bone, so that bent knees take nothing away, and from between the hip joints
 * straight to the head. Feet that hang from no legs, as IK targets do, count as the hip joints. */
static float length_to_head(const spi_clip *clip, const spi_rig *rig, size_t frame) {
    const spi_skeleton *skeleton = &clip->skeleton;
    int left = rig->left.foot;
    int right = rig->right.foot;
    float leg = 0;
    for (;;) {
        int above_left = skeleton->parents[left];
        int above_right = skeleton->parents[right];
        if (hangs_from(skeleton, right, above_left) || hangs_from(skeleton, left, above_right) ||
            bone_distance(clip, frame, above_left, above_right) < 0.02f * leg) {
            break;
        }
        leg += bone_distance(clip, frame, left, above_left) / 2 +
               bone_distance(clip, frame, right, above_right) / 2;
        left = above_left;
        right = above_right;
    }
    return leg + glms_vec3_distance(between(clip, frame, left, right),
                                    spi_clip_position(clip, frame, rig->head));
}

float spi_body_height(const spi_clip *clip, const spi_rig *rig, int up) {
    float lengths[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        size_t frame = sampled_frame(clip, i);
        lengths[i] = rig ? length_to_head(clip, rig, frame) : tallness(clip, frame, up);
    }
    return spi_quantile(lengths, SAMPLES, 0.9f) / ankle_to_head;
}

static float lowest(const spi_clip *clip, const spi_rig *rig, size_t frame, int axis) {
    const int parts[] = {spi_body_center(clip, rig),
                         rig->head,
                         rig->left.hand,
                         rig->right.hand,
                         rig->left.foot,
                         rig->right.foot};
    float low = INFINITY;
    for (size_t i = 0; i < SPI_COUNT(parts); i++) {
        low = fminf(low, spi_clip_position(clip, frame, parts[i]).raw[axis]);
    }
    return low;
}

/* Mostly, the head is above the feet. For one who crawls or falls, two lesser signs decide: the
 * body rests on a floor at 0, and does not travel along the axis. */
static float likeness_to_up(const spi_clip *clip, const spi_rig *rig, float height, int axis) {
    float upright = 0;
    float grounded = 0;
    float least = INFINITY;
    float most = -INFINITY;
    for (size_t i = 0; i < SAMPLES; i++) {
        size_t frame = sampled_frame(clip, i);
        vec3s along = glms_vec3_sub(spi_clip_position(clip, frame, rig->head),
                                    between(clip, frame, rig->left.foot, rig->right.foot));
        float low = lowest(clip, rig, frame, axis) / height;
        float center =
            spi_clip_position(clip, frame, spi_body_center(clip, rig)).raw[axis] / height;
        upright += glms_vec3_normalize(along).raw[axis] / SAMPLES;
        grounded += low > -0.03f && low < 0.12f ? 1.0f / SAMPLES : 0;
        least = fminf(least, center);
        most = fmaxf(most, center);
    }
    return fabsf(upright) + 0.7f * grounded - 0.3f * fminf(most - least, 1);
}

/* In how many of the samples the lowest bone is at about 0. */
static int count_grounded(const spi_clip *clip, int axis) {
    int count = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        span bones = span_of_bones(clip, sampled_frame(clip, i), axis);
        count += fabsf(bones.low) < 0.1f * bones.size;
    }
    return count;
}

int spi_body_up_axis(const spi_clip *clip, const spi_rig *rig) {
    if (!rig) {
        return count_grounded(clip, 2) > count_grounded(clip, 1) + SAMPLES / 4 ? 2 : 1;
    }
    float height = spi_body_height(clip, rig, 0);
    int up = 0;
    float best = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float likeness = likeness_to_up(clip, rig, height, axis);
        if (likeness > best) {
            best = likeness;
            up = axis;
        }
    }
    return up;
}

float spi_body_meters_per_unit(float height, float declared) {
    if (height * declared > 0.2f && height * declared < 10) {
        return declared;
    }
    static const float units[] = {1, 0.3048f, 0.1f, 0.0254f, 0.01f, 0.001f};
    for (size_t i = 0; i < SPI_COUNT(units); i++) {
        if (height * units[i] > 1.3f && height * units[i] < 2.2f) {
            return units[i];
        }
    }
    return 1.75f / height;
}
