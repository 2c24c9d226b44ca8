#include "client/clips/import/keys.h"

#include <assimp/cimport.h>
#include <cglm/struct/affine.h>
#include <cglm/struct/mat4.h>

#include "client/clips/geometry.h"

typedef enum property {
    TRANSLATION,
    ROTATION,
    SCALE,
    PROPERTY_COUNT
} property;

static const char *const property_names[PROPERTY_COUNT] = {"translation", "rotation", "scale"};

/* Each common rate of keys divides one of these. */
static const double frame_rates[] = {120, 150, 144};
static const double same_time = 1e-4;   /* seconds; a file's times are floats */
static const float farthest = 1e9f;     /* so that no sum of positions overflows */
static const double default_ticks = 25; /* a second, where a file does not say */

typedef struct curve {
    const struct aiVectorKey *vectors; /* or, for a rotation: */
    const struct aiQuatKey *turns;
    unsigned count;
    unsigned reached; /* the last key at or before the time that was sampled last */
    bool steps;
    vec4s rest;
} curve;

typedef struct moving_node {
    curve curves[PROPERTY_COUNT];
    mat4s world;
    versors turn; /* in the world, whatever the scales */
} moving_node;

typedef struct sampler {
    const spi_scene *scene;
    moving_node *nodes;
    double ticks; /* a second */
} sampler;

static double key_time(const sampler *from, const curve *keys, unsigned key) {
    return (keys->turns ? keys->turns[key].mTime : keys->vectors[key].mTime) / from->ticks;
}

static vec4s of_vector(struct aiVector3D vector) {
    return (vec4s){{vector.x, vector.y, vector.z, 0}};
}

static vec4s of_turn(struct aiQuaternion turn) {
    return (vec4s){{turn.x, turn.y, turn.z, turn.w}};
}

static versors as_turn(vec4s value) {
    return glms_quat_normalize((versors){{value.x, value.y, value.z, value.w}});
}

static vec4s key_value(const curve *keys, unsigned key) {
    return keys->turns ? of_turn(keys->turns[key].mValue) : of_vector(keys->vectors[key].mValue);
}

/* By the shorter way. Not normalized. */
static vec4s slerp(vec4s from, vec4s to, float share) {
    float cosine = glms_vec4_dot(from, to);
    float angle = acosf(fminf(fabsf(cosine), 1));
    float before = angle < 1e-3f ? 1 - share : sinf((1 - share) * angle);
    float after = angle < 1e-3f ? share : sinf(share * angle);
    return glms_vec4_add(glms_vec4_scale(from, before),
                         glms_vec4_scale(to, copysignf(after, cosine)));
}

/* Times must not go back. The first and last keys hold beyond the ends. */
static vec4s value_at(const sampler *from, curve *keys, double time) {
    if (keys->count == 0) {
        return keys->rest;
    }
    while (keys->reached + 1 < keys->count &&
           key_time(from, keys, keys->reached + 1) <= time + same_time) {
        keys->reached++;
    }
    unsigned key = keys->reached;
    double start = key_time(from, keys, key);
    if (keys->steps || key + 1 == keys->count || time <= start) {
        return key_value(keys, key);
    }
    float share = (float)((time - start) / (key_time(from, keys, key + 1) - start));
    return keys->turns ? slerp(key_value(keys, key), key_value(keys, key + 1), share)
                       : glms_vec4_lerp(key_value(keys, key), key_value(keys, key + 1), share);
}

static void move_node(const sampler *from, int index, double time) {
    moving_node *node = &from->nodes[index];
    vec4s position = value_at(from, &node->curves[TRANSLATION], time);
    vec4s scale = value_at(from, &node->curves[SCALE], time);
    node->turn = as_turn(value_at(from, &node->curves[ROTATION], time));
    node->world = glms_scale(glms_quat_mat4(node->turn), glms_vec3(scale));
    node->world.col[3] = glms_vec4(glms_vec3(position), 1);
    int parent = from->scene->nodes[index].parent;
    if (parent != SPI_SCENE_NONE) {
        node->world = glms_mat4_mul(from->nodes[parent].world, node->world);
        node->turn = glms_quat_normalize(glms_quat_mul(from->nodes[parent].turn, node->turn));
    }
}

static bool sample_frame(const sampler *from, spi_clip *clip, size_t frame, spi_error *error) {
    double time = (double)frame * clip->frame_time;
    size_t bone = 0;
    for (int i = 0; i < from->scene->node_count; i++) {
        move_node(from, i, time);
        if (!from->scene->nodes[i].is_bone) {
            continue;
        }
        vec3s position = glms_vec3(from->nodes[i].world.col[3]);
        if (!(glms_vec3_norm(position) < farthest) || isnan(glms_quat_norm(from->nodes[i].turn))) {
            return spi_fail(error,
                            "at %.3f s, bone \"%s\" has a number that is too large or not finite",
                            time, clip->skeleton.names[bone]);
        }
        spi_clip_frame(clip, frame)[bone++] = spi_transform_of(position, from->nodes[i].turn);
    }
    return true;
}

static bool open_sampler(sampler *from, const spi_scene *scene, spi_error *error) {
    *from = (sampler){.scene = scene, .ticks = default_ticks};
    from->nodes = spi_allocate_zeroed(NULL, (size_t)scene->node_count, sizeof *from->nodes);
    if (!from->nodes) {
        spi_fail(error, "there is no memory for the animation");
        return false;
    }
    for (int i = 0; i < scene->node_count; i++) {
        struct aiVector3D scale;
        struct aiQuaternion turn;
        struct aiVector3D position;
        aiDecomposeMatrix(&scene->nodes[i].source->mTransformation, &scale, &turn, &position);
        from->nodes[i].curves[TRANSLATION].rest = of_vector(position);
        from->nodes[i].curves[ROTATION].rest = of_turn(turn);
        from->nodes[i].curves[SCALE].rest = of_vector(scale);
    }
    return true;
}

static void bind_channel(sampler *from, unsigned animation, const struct aiNodeAnim *channel) {
    int node = spi_scene_find(from->scene, &channel->mNodeName);
    if (node == SPI_SCENE_NONE) {
        return;
    }
    curve *curves = from->nodes[node].curves;
    curves[TRANSLATION].vectors = channel->mPositionKeys;
    curves[TRANSLATION].count = channel->mNumPositionKeys;
    curves[ROTATION].turns = channel->mRotationKeys;
    curves[ROTATION].count = channel->mNumRotationKeys;
    curves[SCALE].vectors = channel->mScalingKeys;
    curves[SCALE].count = channel->mNumScalingKeys;
    for (int i = 0; i < PROPERTY_COUNT && from->scene->gltf; i++) {
        curves[i].steps = spi_gltf_steps(from->scene->gltf, animation, channel->mNodeName.data,
                                         property_names[i]);
    }
}

/* What the keys' times say. A curve of one key has no say: it holds at all times. */
typedef struct timing {
    double first;
    double last;
    size_t misses[SPI_COUNT(frame_rates)]; /* keys that fall between frames */
    bool disordered;
} timing;

static void time_curve(const sampler *from, const curve *keys, timing *times) {
    for (unsigned key = 0; keys->count > 1 && key < keys->count; key++) {
        double time = key_time(from, keys, key);
        times->disordered |= !isfinite(time) || (key > 0 && time < key_time(from, keys, key - 1));
        times->first = fmin(times->first, time);
        times->last = fmax(times->last, time);
        for (size_t i = 0; i < SPI_COUNT(frame_rates); i++) {
            times->misses[i] += fabs(remainder(time, 1 / frame_rates[i])) > same_time;
        }
    }
}

static bool lay_out_frames(const sampler *from, size_t room, spi_clip *clip, spi_error *error) {
    timing times = {.first = INFINITY};
    for (int i = 0; i < from->scene->node_count; i++) {
        for (int j = 0; j < PROPERTY_COUNT; j++) {
            time_curve(from, &from->nodes[i].curves[j], &times);
        }
    }
    if (times.disordered) {
        return spi_fail(error, "the times of its keys are out of order or not finite");
    }
    size_t best = 0;
    for (size_t i = 1; i < SPI_COUNT(frame_rates); i++) {
        best = times.misses[i] < times.misses[best] ? i : best;
    }
    double steps = round(times.last * frame_rates[best]);
    if ((steps + 1) * (double)clip->skeleton.bone_count > (double)room) {
        return spi_fail(error,
                        "its %.6g s take the file over the limit of %d bone poses; split the file",
                        times.last, SPI_CLIP_MAX_TRANSFORMS);
    }
    clip->keyed = true;
    clip->frame_time = steps > 0 ? times.last / steps : 1 / frame_rates[best];
    clip->first_frame = (size_t)fmin(round(fmax(times.first, 0) / clip->frame_time), steps);
    return spi_clip_add_frames(clip, (size_t)steps + 1, error);
}

static bool fill_clip(const sampler *from, size_t room, spi_clip *clip, spi_error *error) {
    bool filled =
        spi_scene_add_bones(from->scene, clip, error) && lay_out_frames(from, room, clip, error);
    for (size_t frame = 0; filled && frame < clip->frame_count; frame++) {
        filled = sample_frame(from, clip, frame, error);
    }
    return filled;
}

bool spi_keys_sample(const spi_scene *scene, unsigned animation, size_t room, spi_clip *clip,
                     spi_error *error) {
    const struct aiAnimation *source = scene->source->mAnimations[animation];
    sampler from;
    if (!open_sampler(&from, scene, error)) {
        return false;
    }
    if (source->mTicksPerSecond > 0) {
        from.ticks = source->mTicksPerSecond;
    }
    for (unsigned i = 0; i < source->mNumChannels; i++) {
        bind_channel(&from, animation, source->mChannels[i]);
    }
    bool sampled = fill_clip(&from, room, clip, error);
    spi_release(NULL, from.nodes);
    return sampled;
}

bool spi_keys_rest_pose(const spi_scene *scene, spi_clip *clip, spi_error *error) {
    sampler from;
    bool sampled =
        open_sampler(&from, scene, error) && fill_clip(&from, SPI_CLIP_MAX_BONES, clip, error);
    spi_release(NULL, from.nodes);
    return sampled;
}
