#include "client/clips/scene_clips.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "client/clips/key_rate.h"
#include "client/clips/motion/body.h"
#include "client/clips/motion/quantile.h"
#include "client/clips/reference_pose.h"
#include "client/clips/scene_boxes.h"

enum {
    TELLING_KEYS = 4096 /* are enough to tell a take's rate */
};

/* Each common rate of keys divides one of these. */
static const double FRAME_RATES[] = {120, 150, 144};
static const double SAME_TIME = 1e-4; /* seconds; a file's times may be floats */

typedef struct sampler {
    const spi_scene *scene;
    spi_scene_bones bones;
    spi_placement *placements;
} sampler;

static size_t count_keys_between_frames(const spi_take *take, double rate) {
    size_t count = 0;
    for (size_t i = 0; i < take->key_time_count && i < TELLING_KEYS; i++) {
        count += fabs(remainder(take->key_times[i], 1 / rate)) > SAME_TIME;
    }
    return count;
}

static double frame_rate_for(const spi_take *take) {
    double best = FRAME_RATES[0];
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < SPI_COUNT(FRAME_RATES); i++) {
        size_t misses = count_keys_between_frames(take, FRAME_RATES[i]);
        if (misses < fewest) {
            fewest = misses;
            best = FRAME_RATES[i];
        }
    }
    return best;
}

/* A clip ends with its keys: a timeline that was left longer is no part of a loop. */
static double length_of(const spi_take *take) {
    return fmax(take->last - take->overrun, 0);
}

/* From the first frame to the last. */
static double count_steps(const spi_take *take) {
    return round(length_of(take) * frame_rate_for(take));
}

static bool check_size(const sampler *from, spi_error *error) {
    const spi_scene *scene = from->scene;
    double frames = 0;
    double blends = 0;
    double seconds = 0;
    for (int i = 0; i < scene->take_count; i++) {
        double own_frames = count_steps(&scene->takes[i]) + 1;
        frames += own_frames;
        blends += own_frames * (double)scene->takes[i].blend_count;
        seconds += length_of(&scene->takes[i]);
    }
    if (frames * (double)from->bones.clip.skeleton.bone_count > SPI_CLIP_MAX_TRANSFORMS) {
        return spi_fail(error, "its %.6g s are over the limit of %d bone poses; split the file",
                        seconds, SPI_CLIP_MAX_TRANSFORMS);
    }
    if (blends > SPI_SCENE_MAX_PLACEMENTS) {
        return spi_fail(error, "its %.6g s are over the limit of %d blends; bake its layers",
                        seconds, SPI_SCENE_MAX_PLACEMENTS);
    }
    return frames * scene->node_count <= SPI_SCENE_MAX_PLACEMENTS ||
           spi_fail(error,
                    "its %.6g s are over the limit of %d node poses; export the character alone",
                    seconds, SPI_SCENE_MAX_PLACEMENTS);
}

static bool narrow(const spi_placement *placement, spi_bone_transform *bone) {
    const double *at = placement->position;
    const double *turn = placement->turn;
    double length = turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] + turn[3] * turn[3];
    if (!(sqrt(at[0] * at[0] + at[1] * at[1] + at[2] * at[2]) < SPI_CLIP_FARTHEST &&
          fabs(length - 1) < 1e-3)) {
        return false;
    }
    *bone = (spi_bone_transform){{(float)at[0], (float)at[1], (float)at[2]},
                                 {(float)turn[0], (float)turn[1], (float)turn[2], (float)turn[3]}};
    return true;
}

static bool sample_frame(const sampler *from, int take, size_t frame, spi_clip *clip,
                         spi_error *error) {
    double time = (double)frame * clip->frame_time;
    from->scene->pose(from->scene, take, time, from->placements);
    for (size_t bone = 0; bone < clip->skeleton.bone_count; bone++) {
        if (!narrow(&from->placements[from->bones.nodes[bone]],
                    &spi_clip_frame(clip, frame)[bone])) {
            return spi_fail(error,
                            "at %.3f s, bone \"%s\" has a number that is too large or not finite; "
                            "mend its keys",
                            time, clip->skeleton.names[bone]);
        }
    }
    return frame != clip->first_frame ||
           spi_scene_add_boxes(from->scene, &from->bones, from->placements, &clip->skeleton, error);
}

static bool copy_bones(const spi_skeleton *skeleton, spi_clip *clip, spi_error *error) {
    bool copied = true;
    for (size_t i = 0; copied && i < skeleton->bone_count; i++) {
        const char *name = skeleton->names[i];
        copied = spi_clip_add_bone(clip, name, strlen(name), skeleton->parents[i], error);
    }
    return copied;
}

static bool sample_take(const sampler *from, int index, spi_clip *clip, spi_error *error) {
    spi_take take = index == SPI_SCENE_AT_REST ? (spi_take){0} : from->scene->takes[index];
    double steps = count_steps(&take);
    clip->keyed = true;
    clip->key_rate = spi_key_rate(take.key_times, take.key_time_count);
    clip->frame_time = steps > 0 ? length_of(&take) / steps : 1 / frame_rate_for(&take);
    clip->first_frame = (size_t)fmin(round(fmax(take.first, 0) / clip->frame_time), steps);
    bool sampled = copy_bones(&from->bones.clip.skeleton, clip, error) &&
                   spi_clip_add_frames(clip, (size_t)steps + 1, error);
    for (size_t frame = 0; sampled && frame < clip->frame_count; frame++) {
        sampled = sample_frame(from, index, frame, clip, error);
    }
    return sampled;
}

static bool sample_takes(const sampler *from, spi_clip *clips, spi_error *error) {
    for (int i = 0; i < from->scene->take_count; i++) {
        if (!sample_take(from, i, &clips[i], error)) {
            spi_error_locate(error, "clip \"%.200s\"", from->scene->takes[i].name);
            return false;
        }
    }
    /* A converted capture is alone in its file. In a game's set, a sudden start is meant. */
    return from->scene->take_count > 1 || spi_skip_keyed_reference_pose(clips, error);
}

/* One height for all: the median over the clips and the rest pose, and the greater of two in the
 * middle, since it is sitting and lying that mislead. */
static bool share_body(const sampler *from, spi_clip *clips, spi_error *error) {
    spi_clip rest = {0};
    if (!sample_take(from, SPI_SCENE_AT_REST, &rest, error)) {
        spi_clip_free(&rest);
        return false;
    }
    size_t count = (size_t)from->scene->take_count;
    spi_clip_body body = from->scene->body;
    spi_rig found;
    const spi_rig *rig = spi_body_find_rig(&rest, &found, NULL) ? &found : NULL;
    float heights[SPI_SCENE_MAX_TAKES + 1];
    for (size_t i = 0; i <= count; i++) {
        heights[i] = spi_body_height(i < count ? &clips[i] : &rest, rig, body.up);
    }
    qsort(heights, count + 1, sizeof *heights, spi_compare_floats);
    body.height = heights[(count + 1) / 2];
    for (size_t i = 0; i < count; i++) {
        clips[i].body = body;
    }
    spi_clip_free(&rest);
    return true;
}

static bool fill_clips(const sampler *from, spi_clip *clips, spi_error *error) {
    if (from->bones.clip.skeleton.bone_count == 0) {
        return spi_fail(error, "it has no skeleton and no animation of one; export it with both");
    }
    if (from->scene->take_count == 0) {
        return spi_fail(error,
                        "it has a skeleton but no animation of it; export it with its clips");
    }
    return check_size(from, error) && sample_takes(from, clips, error) &&
           share_body(from, clips, error);
}

bool spi_scene_sample(const spi_scene *scene, spi_scene_format format, spi_clip *clips,
                      spi_error *error) {
    sampler from = {.scene = scene};
    from.placements = spi_allocate_zeroed(NULL, (size_t)scene->node_count, sizeof(spi_placement));
    if (!from.placements) {
        return spi_fail(error, "there is no memory for the animation");
    }
    bool sampled =
        spi_scene_bones_find(&from.bones, scene, format, error) && fill_clips(&from, clips, error);
    spi_scene_bones_free(&from.bones);
    spi_release(NULL, from.placements);
    return sampled;
}
