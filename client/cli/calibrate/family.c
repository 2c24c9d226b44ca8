#include "client/cli/calibrate/family.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/calibration/clip_rig.h"
#include "client/clips/motion/geometry.h"
#include "client/clips/motion/quantile.h"

enum {
    FOUNDER_FRAMES = 4,
    SKETCH_FRAMES = 128,
    ABSENT = -1,
};

static const float LEAST_SHARED = 0.9f; /* of the bones that others hang from */
static const float MOST_GROWTH = 1.25f; /* of the median bone */

/* The bone of `to` that has the name of a bone of `from`. */
static int counterpart(const spi_skeleton *from, size_t bone, const spi_skeleton *to) {
    bool in_place =
        bone < to->bone_count && spi_text_equal_caseless(from->names[bone], to->names[bone]);
    return in_place ? (int)bone : spi_clip_rig_bone(to, from->names[bone]);
}

static bool is_leaf(const spi_skeleton *skeleton, size_t bone) {
    for (size_t i = bone + 1; i < skeleton->bone_count; i++) {
        if (skeleton->parents[i] == (int)bone) {
            return false;
        }
    }
    return true;
}

static bool is_flat(const spi_skeleton *skeleton) {
    for (size_t bone = 0; bone < skeleton->bone_count; bone++) {
        if (skeleton->parents[bone] != SPI_CLIP_NO_PARENT) {
            return false;
        }
    }
    return true;
}

/* Copies evenly spaced frames. `sources` has the clip's bone for each of the copy's. */
static bool copy_frames(const spi_clip *clip, const int *sources, size_t most, spi_clip *copy,
                        spi_error *error) {
    size_t frames = clip->frame_count - clip->first_frame;
    size_t stride = (frames + most - 1) / most;
    if (!spi_clip_add_frames(copy, (frames + stride - 1) / stride, error)) {
        return false;
    }
    copy->frame_time = clip->frame_time * (double)stride;
    copy->keyed = clip->keyed;
    copy->body = clip->body;
    for (size_t frame = 0; frame < copy->frame_count; frame++) {
        const spi_bone_transform *bones = spi_clip_frame(clip, clip->first_frame + frame * stride);
        for (size_t bone = 0; bone < copy->skeleton.bone_count; bone++) {
            spi_clip_frame(copy, frame)[bone] = bones[sources[bone]];
        }
    }
    return true;
}

bool spi_family_found(spi_family *family, const spi_clip *clip, spi_error *error) {
    const spi_skeleton *skeleton = &clip->skeleton;
    *family =
        (spi_family){.holders = spi_allocate_zeroed(NULL, skeleton->bone_count, sizeof(size_t))};
    if (!family->holders) {
        return spi_fail(error, "there is no memory for the skeleton");
    }
    int sources[SPI_CLIP_MAX_BONES] = {0};
    for (size_t bone = 0; bone < skeleton->bone_count; bone++) {
        const char *name = skeleton->names[bone];
        sources[bone] = (int)bone;
        if (!spi_clip_add_bone(&family->founder, name, strlen(name), skeleton->parents[bone],
                               error)) {
            return false;
        }
    }
    return copy_frames(clip, sources, FOUNDER_FRAMES, &family->founder, error);
}

/* NULL if `other` has enough of the skeleton's inner bones; else the first that it lacks. */
static const char *missing_bone(const spi_skeleton *skeleton, const spi_skeleton *other) {
    bool flat = is_flat(skeleton);
    const char *first = NULL;
    float inner = 0;
    float shared = 0;
    for (size_t bone = 0; bone < skeleton->bone_count; bone++) {
        if (flat || !is_leaf(skeleton, bone)) {
            bool found = counterpart(skeleton, bone, other) != ABSENT;
            first = first || found ? first : skeleton->names[bone];
            inner++;
            shared += (float)found;
        }
    }
    return shared >= LEAST_SHARED * inner ? NULL : first;
}

/* The longer of that at the start and that in the middle, since a character may grow from nothing,
 * or vanish. */
static float distance(const spi_clip *clip, int bone, int other) {
    size_t frames[] = {clip->first_frame, (clip->first_frame + clip->frame_count) / 2};
    float longest = 0;
    for (size_t i = 0; i < SPI_COUNT(frames); i++) {
        longest = fmaxf(longest, glms_vec3_distance(spi_clip_position(clip, frames[i], bone),
                                                    spi_clip_position(clip, frames[i], other)));
    }
    return longest;
}

static float size_beside(const spi_clip *clip, const spi_clip *founder) {
    const spi_skeleton *skeleton = &founder->skeleton;
    float ratios[SPI_CLIP_MAX_BONES];
    size_t count = 0;
    for (size_t bone = 0; bone < skeleton->bone_count; bone++) {
        int parent = skeleton->parents[bone];
        float length = parent == SPI_CLIP_NO_PARENT ? 0 : distance(founder, (int)bone, parent);
        if (length > 0) {
            int own = counterpart(skeleton, bone, &clip->skeleton);
            int own_parent = counterpart(skeleton, (size_t)parent, &clip->skeleton);
            if (own != ABSENT && own_parent != ABSENT) {
                ratios[count++] = distance(clip, own, own_parent) / length;
            }
        }
    }
    return count > 0 ? spi_quantile(ratios, count, 0.5f) : 1;
}

bool spi_family_fits(const spi_family *family, const spi_clip *clip, spi_error *error) {
    const spi_clip *founder = &family->founder;
    const char *bone = missing_bone(&founder->skeleton, &clip->skeleton);
    if (bone) {
        return spi_fail(error, "it has another skeleton, with no bone \"%s\"", bone);
    }
    bone = missing_bone(&clip->skeleton, &founder->skeleton);
    if (bone) {
        return spi_fail(error, "it has another skeleton, with a bone \"%s\"", bone);
    }
    float size = size_beside(clip, founder);
    if (size > MOST_GROWTH || size < 1 / MOST_GROWTH) {
        return spi_fail(error, "its skeleton is %.3g times the size of the others'", size);
    }
    if (clip->body.has_up && founder->body.has_up && clip->body.up != founder->body.up) {
        return spi_fail(error, "it has %c up, and the others %c", "XYZ"[clip->body.up],
                        "XYZ"[founder->body.up]);
    }
    return true;
}

void spi_family_join(spi_family *family, const spi_clip *clip) {
    const spi_skeleton *skeleton = &family->founder.skeleton;
    family->members++;
    for (size_t bone = 0; bone < skeleton->bone_count; bone++) {
        family->holders[bone] += counterpart(skeleton, bone, &clip->skeleton) != ABSENT;
    }
}

/* The rig can do without a leaf, but must not lose a limb to one odd file. */
static bool is_shared(const spi_family *family, size_t bone) {
    const spi_skeleton *skeleton = &family->founder.skeleton;
    size_t holders = family->holders[bone];
    return holders == family->members ||
           (2 * holders > family->members && (!is_leaf(skeleton, bone) || is_flat(skeleton)));
}

bool spi_family_is_typical(const spi_family *family, const spi_clip *clip) {
    const spi_skeleton *skeleton = &family->founder.skeleton;
    for (size_t bone = 0; bone < skeleton->bone_count; bone++) {
        if (is_shared(family, bone) && counterpart(skeleton, bone, &clip->skeleton) == ABSENT) {
            return false;
        }
    }
    return true;
}

bool spi_family_sketch(const spi_family *family, const spi_clip *clip, spi_clip *sketch,
                       spi_error *error) {
    const spi_skeleton *skeleton = &family->founder.skeleton;
    int sources[SPI_CLIP_MAX_BONES] = {0};
    int nearest[SPI_CLIP_MAX_BONES] = {0}; /* the sketch's bone at or above each of the founder's */
    for (size_t bone = 0; bone < skeleton->bone_count; bone++) {
        int parent = skeleton->parents[bone];
        parent = parent == SPI_CLIP_NO_PARENT ? parent : nearest[parent];
        nearest[bone] = parent;
        if (is_shared(family, bone)) {
            const char *name = skeleton->names[bone];
            nearest[bone] = (int)sketch->skeleton.bone_count;
            sources[nearest[bone]] = counterpart(skeleton, bone, &clip->skeleton);
            if (!spi_clip_add_bone(sketch, name, strlen(name), parent, error)) {
                return false;
            }
        }
    }
    return copy_frames(clip, sources, SKETCH_FRAMES, sketch, error);
}

void spi_family_free(spi_family *family) {
    spi_clip_free(&family->founder);
    spi_release(NULL, family->holders);
    *family = (spi_family){0};
}
