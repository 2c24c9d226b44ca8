/* A BVH file gives a clip with a sound skeleton and finite poses, or an empty one and a cause. */
#include "client/clips/bvh.h"

#include <math.h>

#include "base/text.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/target.h"

static bool run(const uint8_t *bytes, size_t size) {
    spi_clip clip;
    spi_error error = {""};
    if (!spi_bvh_read(bytes, size, &clip, NULL, &error)) {
        REQUIRE(clip.skeleton.bone_count == 0 && !clip.transforms);
        return refused_clearly(&error);
    }
    const spi_skeleton *skeleton = &clip.skeleton;
    REQUIRE(clip.frame_count > 0 && clip.frame_time > 0 && isfinite(clip.frame_time));
    for (size_t bone = 0; bone < skeleton->bone_count; bone++) {
        REQUIRE(skeleton->parents[bone] >= SPI_CLIP_NO_PARENT &&
                skeleton->parents[bone] < (int)bone);
        REQUIRE(skeleton->names[bone][0] && spi_text_is_utf8(skeleton->names[bone]));
    }
    for (size_t i = 0; i < clip.frame_count * skeleton->bone_count; i++) {
        const float *p = clip.transforms[i].position;
        const float *q = clip.transforms[i].rotation;
        REQUIRE(isfinite(p[0]) && isfinite(p[1]) && isfinite(p[2]));
        REQUIRE(fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < 1e-2f);
    }
    spi_clip_free(&clip);
    return true;
}

static void make_seeds(seed_sink sink) {
    seed_with_text(sink, "HIERARCHY\nROOT Hips\n{\n OFFSET 0 90 0\n"
                         " CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
                         " JOINT Left Leg\n {\n  OFFSET 9 -4.5 1e-2\n  CHANNELS 1 Xrotation\n"
                         "  End Site\n  {\n   OFFSET 0 -40 0\n  }\n }\n}\n"
                         "MOTION\nFrames: 2\nFrame Time: 0.0333\n"
                         "0 90 0 0 0 0 10\r\n1.5 91 -2e1 5 -5 180 20\n");
}

const fuzz_target fuzz_bvh = {"bvh", run, make_seeds};
