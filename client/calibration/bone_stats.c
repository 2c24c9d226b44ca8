#include "client/calibration/bone_stats.h"

#include "client/clips/motion/geometry.h"

enum {
    SAMPLES = 256 /* frames of a clip that are looked at */
};

/* Lengths are heights. */
static const float LOOSE_PLAY = 0.08f; /* a link that stretches by more is no bone of a limb */
static const float LEAST_MOTION = 1e-3f;
static const float FLOOR_REACH = 0.06f;
static const float ZERO_REACH = 0.15f; /* an ankle with no toes is some way above the floor */
static const float LEAST_LIFT = 0.015f;
static const float LEAST_SWING = 0.1f;
static const float STANCE_SHARE = 0.15f; /* of a clip; a sprinter's foot is down for no less */

static const spi_span EMPTY = {INFINITY, -INFINITY};

static void widen(spi_span *range, float value) {
    *range = (spi_span){fminf(range->low, value), fmaxf(range->high, value)};
}

static size_t sample_count(const spi_clip *clip) {
    size_t frames = clip->frame_count - clip->first_frame;
    return frames < SAMPLES ? frames : SAMPLES;
}

static vec3s sample(const spi_clip *clip, size_t index, int bone) {
    size_t frames = clip->frame_count - clip->first_frame;
    return spi_clip_position(clip, clip->first_frame + index * frames / sample_count(clip), bone);
}

spi_span spi_bone_distances(const spi_clip_set *set, int bone, int other) {
    spi_span lengths = EMPTY;
    for (const spi_clip *clip = set->clips; clip < set->clips + set->clip_count; clip++) {
        for (size_t i = 0; i < sample_count(clip); i++) {
            widen(&lengths, glms_vec3_distance(sample(clip, i, bone), sample(clip, i, other)));
        }
    }
    return lengths;
}

static bool ever_moves(const spi_clip_set *set, int bone, float distance) {
    for (const spi_clip *clip = set->clips; clip < set->clips + set->clip_count; clip++) {
        for (size_t i = 1; i < sample_count(clip); i++) {
            if (glms_vec3_distance(sample(clip, i, bone), sample(clip, 0, bone)) > distance) {
                return true;
            }
        }
    }
    return false;
}

/* The body is the largest set of bones that are joined by links which keep their length. */
static void find_body(const spi_clip_set *set, float height, spi_bone_stats *stats) {
    const spi_skeleton *skeleton = &set->clips[0].skeleton;
    int tops[SPI_CLIP_MAX_BONES] = {0};
    int sizes[SPI_CLIP_MAX_BONES] = {0};
    int largest = 0;
    for (int bone = 0; bone < (int)skeleton->bone_count; bone++) {
        int parent = skeleton->parents[bone];
        spi_span lengths =
            parent == SPI_CLIP_NO_PARENT ? EMPTY : spi_bone_distances(set, bone, parent);
        bool joined = parent != SPI_CLIP_NO_PARENT &&
                      lengths.high - lengths.low <= fmaxf(LOOSE_PLAY * height, lengths.high / 3);
        stats[bone] = (spi_bone_stats){.length = joined ? lengths.high / height : 0};
        tops[bone] = joined ? tops[parent] : bone;
        sizes[tops[bone]]++;
        largest = sizes[tops[bone]] > sizes[largest] ? tops[bone] : largest;
    }
    for (int bone = 0; bone < (int)skeleton->bone_count; bone++) {
        stats[bone].in_body = stats[bone].is_end = tops[bone] == largest;
        if (stats[bone].in_body && bone != largest) {
            stats[skeleton->parents[bone]].is_end = false;
        }
    }
}

/* A helper that nobody animated lies on the floor for ever, and would outdo any foot. */
static void drop_still_ends(const spi_clip_set *set, float height, spi_bone_stats *stats) {
    int count = (int)set->clips[0].skeleton.bone_count;
    bool moves[SPI_CLIP_MAX_BONES] = {0};
    bool any_moves = false;
    for (int bone = 0; bone < count; bone++) {
        moves[bone] = stats[bone].is_end && ever_moves(set, bone, LEAST_MOTION * height);
        any_moves |= moves[bone];
    }
    for (int bone = 0; any_moves && bone < count; bone++) {
        stats[bone].is_end = moves[bone];
    }
}

static void watch_end(const spi_clip *clip, const float *floors, int up, float height, int bone,
                      spi_bone_stats *own) {
    size_t count = sample_count(clip);
    spi_span lift = EMPTY;
    float swing = 0;
    float grounded = 0;
    for (size_t i = 0; i < count; i++) {
        vec3s place = sample(clip, i, bone);
        grounded += place.raw[up] - floors[i] < FLOOR_REACH * height ? 1 / (float)count : 0;
        widen(&lift, place.raw[up]);
        swing = fmaxf(swing, glms_vec3_distance(place, sample(clip, 0, bone)));
    }
    own->grounded += grounded;
    own->steps |= grounded > STANCE_SHARE && lift.high - lift.low > LEAST_LIFT * height &&
                  swing > LEAST_SWING * height;
}

static void watch_level(const spi_clip *clip, int up, float height, int bone, spi_bone_stats *own) {
    size_t count = sample_count(clip);
    for (size_t i = 0; i < count; i++) {
        float level = sample(clip, i, bone).raw[up] / height;
        own->level += level / (float)count;
        own->at_zero += fabsf(level) < ZERO_REACH ? 1 / (float)count : 0;
    }
}

static void watch_clip(const spi_clip *clip, int up, float height, spi_bone_stats *stats) {
    int count = (int)clip->skeleton.bone_count;
    float floors[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        floors[i] = INFINITY;
        for (int bone = 0; i < sample_count(clip) && bone < count; bone++) {
            if (stats[bone].is_end) {
                floors[i] = fminf(floors[i], sample(clip, i, bone).raw[up]);
            }
        }
    }
    for (int bone = 0; bone < count; bone++) {
        watch_level(clip, up, height, bone, &stats[bone]);
        if (stats[bone].is_end) {
            watch_end(clip, floors, up, height, bone, &stats[bone]);
        }
    }
}

void spi_measure_bones(const spi_clip_set *set, int up, float height, spi_bone_stats *stats) {
    find_body(set, height, stats);
    drop_still_ends(set, height, stats);
    for (size_t i = 0; i < set->clip_count; i++) {
        watch_clip(&set->clips[i], up, height, stats);
    }
    for (size_t bone = 0; bone < set->clips[0].skeleton.bone_count; bone++) {
        stats[bone].grounded /= (float)set->clip_count;
        stats[bone].level /= (float)set->clip_count;
        stats[bone].at_zero /= (float)set->clip_count;
    }
}
