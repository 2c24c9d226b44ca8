#include "client/calibration/legs.h"

#include <math.h>

#include "base/memory.h"
#include "tests/support/test.h"

enum {
    FRAMES = 12,
    MAX_LINKS = 6
};

typedef struct leg_link {
    float length;
    float swing;   /* of the joint at its top, in radians */
    float stretch; /* as a share of its length */
} leg_link;

/* Two like chains hang from the bone "body". Link 0 of the first runs from "a0" down to "a1". */
typedef struct legs {
    leg_link links[MAX_LINKS];
    int count;
    const char *hip;
    const char *knee;
} legs;

static void pose_chain(const legs *kind, spi_bone_transform *bones, float side, float phase) {
    float angle = 0;
    bones[0] = (spi_bone_transform){{0.1f * side, 1, 0}};
    for (int i = 0; i < kind->count; i++) {
        const leg_link *link = &kind->links[i];
        float length = link->length * (1 + link->stretch * phase);
        angle += link->swing * phase;
        bones[i + 1] = bones[i];
        bones[i + 1].position[1] -= length * cosf(angle);
        bones[i + 1].position[2] += length * sinf(angle);
    }
}

static spi_clip clip_of(const legs *kind) {
    spi_clip clip = {.frame_time = 0.1};
    ck_assert(spi_clip_add_bone(&clip, "body", 4, SPI_CLIP_NO_PARENT, NULL));
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i <= kind->count; i++) {
            const char name[] = {"ab"[side], (char)('0' + i)};
            int parent = i == 0 ? 0 : (int)clip.skeleton.bone_count - 1;
            ck_assert(spi_clip_add_bone(&clip, name, sizeof name, parent, NULL));
        }
    }
    ck_assert(spi_clip_add_frames(&clip, FRAMES, NULL));
    for (size_t frame = 0; frame < FRAMES; frame++) {
        spi_bone_transform *bones = spi_clip_frame(&clip, frame);
        bones[0].position[1] = 1;
        pose_chain(kind, bones + 1, 1, (float)frame / FRAMES);
        pose_chain(kind, bones + 2 + kind->count, -1, 1 - (float)frame / FRAMES);
    }
    return clip;
}

/* `hip` and `knee` are what the first foot names beforehand. */
static void assert_found(const legs *kind, const char *hip, const char *knee) {
    spi_clip clip = clip_of(kind);
    const sp_point ankles[] = {{clip.skeleton.names[1 + kind->count]},
                               {clip.skeleton.names[2 + 2 * kind->count]}};
    sp_foot feet[] = {{.point_count = 1, .points = &ankles[0], .hip = hip, .knee = knee},
                      {.point_count = 1, .points = &ankles[1]}};
    spi_find_legs(&(spi_clip_set){&clip, 1}, feet, 2);
    ck_assert_pstr_eq(feet[0].hip, kind->hip);
    ck_assert_pstr_eq(feet[0].knee, kind->knee);
    spi_clip_free(&clip);
}

static const legs KINDS[] = {
    {{{0.5f, 0.6f}, {0.4f, -1}}, 2, "a0", "a1"},
    /* Twist bones; a pivot at the ankle; a short bone of the pelvis */
    {{{0.25f, 0.6f}, {0.25f}, {0.2f, -1}, {0.2f}}, 4, "a0", "a2"},
    {{{0.5f, 0.6f}, {0.4f, -1}, {0}}, 3, "a0", "a1"},
    {{{0.1f, 0.1f}, {0.5f, 0.6f}, {0.4f, -1}}, 3, "a1", "a2"},
    /* A shin that stretches; three bones; one bone; a knee that never bends */
    {{{0.5f, 0.6f}, {0.4f, -1, 0.1f}}, 2},
    {{{0.3f, 0.6f}, {0.3f, -1}, {0.3f, 0.8f}}, 3},
    {{{0.9f, 0.6f}}, 1},
    {{{0.1f}, {0.5f, 0.6f}, {0.4f}}, 3},
};

TEST_EACH(a_leg_is_two_bones_that_keep_their_lengths, SPI_COUNT(KINDS)) {
    assert_found(&KINDS[_i], NULL, NULL);
}

TEST(names_that_the_motion_belies_are_dropped) {
    assert_found(&(legs){{{0.5f, 0.6f}, {0.4f, -1, 0.1f}}, 2}, "a0", "a1");
}

TEST_EACH(bones_that_a_foot_does_not_hang_from_are_no_leg_of_it, SPI_COUNT(KINDS)) {
    assert_found(&KINDS[_i], "b0", "b1");
}

TEST(names_tell_a_knee_that_never_bends) {
    assert_found(&(legs){{{0.5f, 0.6f}, {0.4f}}, 2, "a0", "a1"}, "a0", "a1");
}
