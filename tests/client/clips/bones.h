/* Looking at a clip's bones. */
#ifndef TESTS_CLIPS_BONES_H
#define TESTS_CLIPS_BONES_H

#include <math.h>

#include "client/clips/motion/clip.h"
#include "tests/support/test.h"

static inline int bone_named(const spi_clip *clip, const char *name) {
    size_t bone = 0;
    while (bone < clip->skeleton.bone_count && strcmp(clip->skeleton.names[bone], name) != 0) {
        bone++;
    }
    ck_assert_msg(bone < clip->skeleton.bone_count, "there is no bone \"%s\"", name);
    return (int)bone;
}

static inline float *position_at(const spi_clip *clip, size_t frame, int bone) {
    return spi_clip_frame(clip, frame)[bone].position;
}

static inline double distance(const float *a, const float *b) {
    return hypotf(hypotf(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

#endif
