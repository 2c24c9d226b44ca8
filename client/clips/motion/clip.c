#include "client/clips/motion/clip.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/clips/motion/geometry.h"

void spi_bone_box_take_in(spi_bone_box *box, const float point[3]) {
    for (int i = 0; i < 3; i++) {
        box->least[i] = box->present ? fminf(box->least[i], point[i]) : point[i];
        box->greatest[i] = box->present ? fmaxf(box->greatest[i], point[i]) : point[i];
    }
    box->present = true;
}

static char *mended_name(const char *name, size_t size, size_t bone) {
    char mended[SPI_CLIP_MAX_NAME_SIZE + 1] = {0};
    /* It is the end of a long name that says which part the bone is. */
    size_t kept = size < SPI_CLIP_MAX_NAME_SIZE ? size : SPI_CLIP_MAX_NAME_SIZE;
    for (size_t i = 0; i < kept; i++) {
        char c = name[size - kept + i];
        mended[i] = (char)(c ? c : '?');
    }
    spi_text_make_printable(mended);
    if (kept == 0 || spi_text_equal_caseless(mended, "None")) {
        snprintf(mended, sizeof mended, "unnamed_%zu", bone);
    }
    return spi_copy_text(NULL, mended);
}

bool spi_clip_add_bone(spi_clip *clip, const char *name, size_t size, int parent,
                       spi_error *error) {
    spi_skeleton *skeleton = &clip->skeleton;
    size_t bone = skeleton->bone_count;
    assert(!clip->transforms && parent >= SPI_CLIP_NO_PARENT && parent < (int)bone);
    if (bone == SPI_CLIP_MAX_BONES) {
        return spi_fail(error, "the skeleton is over the limit of %d bones", SPI_CLIP_MAX_BONES);
    }
    if (!skeleton->names) {
        skeleton->names = spi_allocate_zeroed(NULL, SPI_CLIP_MAX_BONES, sizeof(char *));
    }
    if (!skeleton->parents) {
        skeleton->parents = spi_allocate_zeroed(NULL, SPI_CLIP_MAX_BONES, sizeof(int));
    }
    char *mended = skeleton->names && skeleton->parents ? mended_name(name, size, bone) : NULL;
    if (!mended) {
        return spi_fail(error, "there is no memory for the skeleton");
    }
    skeleton->names[bone] = mended;
    skeleton->parents[bone] = parent;
    skeleton->bone_count++;
    return true;
}

bool spi_clip_add_frames(spi_clip *clip, size_t frame_count, spi_error *error) {
    size_t bone_count = clip->skeleton.bone_count;
    assert(!clip->transforms && bone_count > 0);
    if (frame_count > SPI_CLIP_MAX_TRANSFORMS / bone_count) {
        return spi_fail(error, "%zu frames are over the limit of %zu for %zu bones; split the clip",
                        frame_count, SPI_CLIP_MAX_TRANSFORMS / bone_count, bone_count);
    }
    clip->transforms =
        spi_allocate_zeroed(NULL, frame_count * bone_count, sizeof(spi_bone_transform));
    if (!clip->transforms) {
        return spi_fail(error, "there is no memory for %zu frames", frame_count);
    }
    clip->frame_count = frame_count;
    return true;
}

void spi_clip_compose_frame(spi_clip *clip, size_t frame) {
    spi_bone_transform *bones = spi_clip_frame(clip, frame);
    for (size_t i = 0; i < clip->skeleton.bone_count; i++) {
        int parent = clip->skeleton.parents[i];
        if (parent != SPI_CLIP_NO_PARENT) {
            versors turn = spi_rotation_of(&bones[parent]);
            vec3s offset = glms_quat_rotatev(turn, spi_position_of(&bones[i]));
            bones[i] = spi_transform_of(
                glms_vec3_add(spi_position_of(&bones[parent]), offset),
                glms_quat_normalize(glms_quat_mul(turn, spi_rotation_of(&bones[i]))));
        }
    }
}

void spi_clip_free(spi_clip *clip) {
    for (size_t i = 0; i < clip->skeleton.bone_count; i++) {
        spi_release(NULL, clip->skeleton.names[i]);
    }
    spi_release(NULL, clip->skeleton.names);
    spi_release(NULL, clip->skeleton.boxes);
    spi_release(NULL, clip->skeleton.parents);
    spi_release(NULL, clip->transforms);
    spi_release(NULL, clip->name);
    spi_release(NULL, clip->take);
    *clip = (spi_clip){0};
}
