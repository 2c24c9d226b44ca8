#include "client/calibration/stiff_limbs.h"

#include "client/clips/motion/geometry.h"
#include "client/clips/motion/quantile.h"

enum {
    SAMPLES = 1024, /* poses, shared equally among the clips */
    MAX_CANDIDATES = 64,
    NONE = SPI_CLIP_NO_PARENT,
};

/* Lengths are heights. */
static const float MOST_PLAY = 0.25f;   /* of a pivot, toward its parent; an IK target has more */
static const float TWIN_MARGIN = 0.1f;  /* in level, and in distance from the parent */
static const float LEAST_APART = 0.05f; /* from its twin, and from the floor */
static const float LEG_MARGIN = 0.1f;   /* above the lowest pivot */
static const float ARM_LENGTH = 1.0f / 3;

static const float LEAST_SWING = 0.05f;    /* radians, as a standard deviation */
static const float UPRIGHT = 0.8f;         /* the cosine between a leg and straight down */
static const float HIGHEST_HIP = 2.0f / 3; /* as a share of the highest bone's level */

typedef struct figure {
    const spi_clip_set *set;
    const spi_performance *body;
    const spi_skeleton *skeleton;
} figure;

typedef struct candidate {
    int bone;
    int parent;
    float level;    /* of its pivot, above the floor */
    float distance; /* from its parent */
    vec3s axis;     /* from the pivot to the far end, in the bone's space */
    bool has_twin;
    bool is_limb;
    bool hangs; /* about straight down */
} candidate;

static const spi_bone_transform *pose_at(const figure *self, size_t sample) {
    size_t place = sample * self->set->clip_count;
    const spi_clip *clip = &self->set->clips[place / SAMPLES];
    size_t frames = clip->frame_count - clip->first_frame;
    return spi_clip_frame(clip, clip->first_frame + place % SAMPLES * frames / SAMPLES);
}

static vec3s along(int axis, float length) {
    vec3s vector = glms_vec3_zero();
    vector.raw[axis] = length;
    return vector;
}

/* How high a bone is when the figure stands. Steps and jumps raise it for much of the time. */
static float level_of(const figure *self, int bone) {
    float levels[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        levels[i] = pose_at(self, i)[bone].position[self->body->up];
    }
    return spi_quantile(levels, SAMPLES, 0.25f) / self->body->height;
}

static float highest_level(const figure *self) {
    float highest = 0;
    for (int bone = 0; bone < (int)self->skeleton->bone_count; bone++) {
        highest = fmaxf(highest, level_of(self, bone));
    }
    return highest;
}

static bool is_leaf(const spi_skeleton *skeleton, int bone) {
    for (int other = bone + 1; other < (int)skeleton->bone_count; other++) {
        if (skeleton->parents[other] == bone) {
            return false;
        }
    }
    return true;
}

/* The body's center, what that hangs from, or a child of it. Fingers and ears are further out. */
static bool is_trunk(const figure *self, int bone) {
    int center = self->body->center;
    if (self->skeleton->parents[bone] == center) {
        return true;
    }
    while (center > bone) {
        center = self->skeleton->parents[center];
    }
    return center == bone;
}

static size_t list_candidates(const figure *self, candidate *list) {
    float height = self->body->height;
    size_t count = 0;
    for (int bone = 0; bone < (int)self->skeleton->bone_count && count < MAX_CANDIDATES; bone++) {
        int parent = self->skeleton->parents[bone];
        if (parent == NONE || !is_trunk(self, parent) || !is_leaf(self->skeleton, bone)) {
            continue;
        }
        spi_span distances = spi_bone_distances(self->set, bone, parent);
        float level = level_of(self, bone);
        if (distances.high - distances.low <= MOST_PLAY * height && level >= LEAST_APART) {
            list[count++] = (candidate){bone, parent, level, distances.low / height};
        }
    }
    return count;
}

/* The nearest sibling that is set alike, or NONE. */
static int twin_of(const figure *self, const candidate *own, const candidate *list, size_t count) {
    int twin = NONE;
    float nearest = INFINITY;
    for (const candidate *other = list; other < list + count; other++) {
        if (other->parent != own->parent || fabsf(other->level - own->level) > TWIN_MARGIN ||
            fabsf(other->distance - own->distance) > TWIN_MARGIN) {
            continue;
        }
        float apart = spi_bone_distances(self->set, own->bone, other->bone).low;
        if (apart >= LEAST_APART * self->body->height && apart < nearest) {
            twin = other->bone;
            nearest = apart;
        }
    }
    return twin;
}

/* What one of a bone's axes does. The first two are mean cosines. */
typedef struct bearing {
    float down;
    float out; /* away from the twin */
    float swing;
} bearing;

static bearing watch_axis(const figure *self, const candidate *own, int twin, vec3s axis) {
    bearing mean = {0};
    vec3s from_parent = glms_vec3_zero();
    for (size_t i = 0; i < SAMPLES; i++) {
        const spi_bone_transform *pose = pose_at(self, i);
        vec3s way = glms_quat_rotatev(spi_rotation_of(&pose[own->bone]), axis);
        vec3s out = glms_vec3_sub(spi_position_of(&pose[own->bone]), spi_position_of(&pose[twin]));
        versors to_parent = glms_quat_conjugate(spi_rotation_of(&pose[own->parent]));
        mean.down -= way.raw[self->body->up] / SAMPLES;
        mean.out += glms_vec3_dot(way, glms_vec3_normalize(out)) / SAMPLES;
        from_parent =
            glms_vec3_muladds(glms_quat_rotatev(to_parent, way), 1.0f / SAMPLES, from_parent);
    }
    mean.swing = sqrtf(fmaxf(1 - glms_vec3_norm2(from_parent), 0));
    return mean;
}

/* A limb lies along one of its bone's axes: one that swings, and points down or out. */
static void find_axis(const figure *self, candidate *own, int twin) {
    float best = 0;
    for (int i = 0; i < 6; i++) {
        vec3s axis = along(i / 2, i % 2 ? -1 : 1);
        bearing seen = watch_axis(self, own, twin, axis);
        float score = seen.swing * (1 + (seen.down + seen.out) * sqrtf(0.5f));
        if (seen.swing >= LEAST_SWING && score > best) {
            best = score;
            own->axis = axis;
            own->is_limb = true;
            own->hangs = seen.down >= UPRIGHT;
        }
    }
}

static bool swings(const figure *self, const candidate *own) {
    return watch_axis(self, own, own->parent, along(0, 1)).swing >= LEAST_SWING ||
           watch_axis(self, own, own->parent, along(1, 1)).swing >= LEAST_SWING;
}

/* The level up to which a limb that hangs is a leg. */
static float hip_line(const figure *self, const candidate *list, size_t count) {
    float line = HIGHEST_HIP * highest_level(self);
    for (const candidate *each = list; each < list + count; each++) {
        line = each->is_limb ? fminf(line, each->level + LEG_MARGIN) : line;
    }
    return line;
}

/* People read and edit a profile, and the length is an estimate. */
static float to_three_digits(float length) {
    double step = pow(10, floor(log10((double)length)) - 2);
    return (float)(round(length / step) * step);
}

static void add_limb(spi_limbs *found, int bone, vec3s offset) {
    if (found->count < SPI_MAX_LIMBS) {
        found->limbs[found->count++] = (spi_limb){bone, bone, {offset.x, offset.y, offset.z}};
    }
}

static vec3s far_end(const figure *self, const candidate *own, float heights) {
    return glms_vec3_scale(own->axis, to_three_digits(heights * self->body->height));
}

spi_limbs spi_find_stiff_limbs(const spi_clip_set *set, const spi_performance *body) {
    figure self = {set, body, &body->clip->skeleton};
    candidate list[MAX_CANDIDATES];
    size_t count = list_candidates(&self, list);
    for (candidate *each = list; each < list + count; each++) {
        int twin = twin_of(&self, each, list, count);
        each->has_twin = twin != NONE;
        if (each->has_twin) {
            find_axis(&self, each, twin);
        }
    }
    spi_limbs found = {0};
    float hips = hip_line(&self, list, count);
    for (candidate *each = list; each < list + count && found.count < SPI_MAX_FEET; each++) {
        if (each->hangs && each->level <= hips) {
            add_limb(&found, each->bone, far_end(&self, each, each->level));
            each->is_limb = false;
        }
    }
    found.foot_count = found.count;
    for (const candidate *each = list; each < list + count; each++) {
        if (each->is_limb) {
            add_limb(&found, each->bone, far_end(&self, each, ARM_LENGTH));
        }
    }
    /* A head or a tail is followed at its pivot, since no twin shows which way it points. */
    for (const candidate *each = list; each < list + count && found.count > 0; each++) {
        if (!each->has_twin && swings(&self, each)) {
            add_limb(&found, each->bone, glms_vec3_zero());
        }
    }
    return found;
}
