/* Animation as skeletons and sampled poses, whatever kind of file it came from. No frame of a
 * game uses clips, so their memory comes from malloc. */
#ifndef SPI_CLIPS_CLIP_H
#define SPI_CLIPS_CLIP_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "base/hints.h" /* which keeps multiplies and adds apart */

enum {
    SPI_CLIP_MAX_BONES = 2048,
    SPI_CLIP_MAX_NAME_SIZE = 255,      /* bytes */
    SPI_CLIP_MAX_TRANSFORMS = 1 << 24, /* bones times frames */
    SPI_CLIP_NO_PARENT = -1,
};

/* A clip takes no position this far out, so that no sum of them overflows. */
#define SPI_CLIP_FARTHEST 1e9

/* Around the meshes that hang from a bone, as the clip begins; skinned ones do not count. It is in
 * the bone's space, which turns with the bone but has the units of the world. */
typedef struct spi_bone_box {
    bool present;
    float least[3];
    float greatest[3];
} spi_bone_box;

void spi_bone_box_take_in(spi_bone_box *box, const float point[3]);

typedef struct spi_skeleton {
    /* Each is one that a snapshot accepts: printable UTF-8, neither empty nor "None". */
    char **names;
    int *parents; /* a parent comes before its children */
    size_t bone_count;
    spi_bone_box *boxes; /* for each bone, or NULL if the format has no meshes */
} spi_skeleton;

typedef struct spi_bone_transform {
    float position[3];
    float rotation[4]; /* a unit quaternion: x, y, z, w */
} spi_bone_transform;

/* What a file knows of its character beyond one clip. Zero means that it does not say. */
typedef struct spi_clip_body {
    float height; /* the same for all of its clips */
    float meters_per_unit;
    bool has_up;
    int up; /* 0, 1 or 2 */
} spi_clip_body;

/* It owns all that it points to. A zeroed clip is empty, and can be freed. */
typedef struct spi_clip {
    char *name; /* printable UTF-8 */
    char *take; /* what the file calls it, if that says nothing and `name` is the file's; or NULL */
    spi_skeleton skeleton;
    /* Frame after frame, each with every bone, in the file's world space and units. */
    spi_bone_transform *transforms;
    size_t frame_count;
    double frame_time; /* seconds from one frame to the next */
    /* Frames before this one are a reference pose or precede the first key, and are no part of
     * the motion. Frame i is at i * frame_time all the same. */
    size_t first_frame;
    /* Its frames are dense samples of keys. It goes straight from one to the next, since a curve
     * through them would overshoot where the animator made a sudden stop. */
    bool keyed;
    double key_rate; /* of a keyed clip: the animator's frames a second, or 0 if that is unknown */
    spi_clip_body body;
} spi_clip;

/* The clips of one character, as a file holds them. */
typedef struct spi_clip_set {
    spi_clip *clips;
    size_t clip_count; /* at least 1; no two have one name */
} spi_clip_set;

/* Adds a bone to a clip that has no frames yet. `name` is any `size` bytes: what a snapshot would
 * refuse in it is mended. */
bool spi_clip_add_bone(spi_clip *clip, const char *name, size_t size, int parent, spi_error *error);

/* Gives a clip that has all its bones its frames, zeroed. */
bool spi_clip_add_frames(spi_clip *clip, size_t frame_count, spi_error *error);

/* The transforms of every bone in one frame. */
static inline spi_bone_transform *spi_clip_frame(const spi_clip *clip, size_t frame) {
    return clip->transforms + frame * clip->skeleton.bone_count;
}

/* Turns a frame whose transforms are relative to their parents into world space. */
void spi_clip_compose_frame(spi_clip *clip, size_t frame);

void spi_clip_free(spi_clip *clip);

#endif
