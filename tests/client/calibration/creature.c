#include "tests/client/calibration/creature.h"

#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "tests/support/test.h"

enum {
    FRAMES = 31
};

static const float DUTY = 0.6f; /* the share of a stride for which a foot is down */

/* Each frame is posed by the same calls that, given no frame, make the skeleton. */
typedef struct poser {
    spi_clip *clip;
    spi_bone_transform *frame;
    int next;
    float ahead; /* how far the body has travelled */
} poser;

static int place(poser *self, char letter, int number, int parent, float x, float y, float z) {
    if (self->frame) {
        self->frame[self->next] = (spi_bone_transform){{x, y, z + self->ahead}, {0, 0, 0, 1}};
    } else {
        char name[16];
        int size = snprintf(name, sizeof name, "%c%d", letter, number);
        ck_assert(spi_clip_add_bone(self->clip, name, (size_t)size, parent, NULL));
    }
    return self->next++;
}

typedef struct foot_place {
    float x, y, z;
    float hip_z;
} foot_place;

static foot_place foot_at(creature kind, int leg, float time) {
    int pair = leg / 2;
    float side = leg % 2 ? 1 : -1;
    float stride = kind.manner == CREATURE_PAUSES ? fminf(1.5f * time, 1) : time;
    float phase = fmodf(stride + 0.5f * (float)(leg + pair), 1);
    float swing = fmaxf(phase - DUTY, 0) / (1 - DUTY);
    float along = phase < DUTY ? DUTY / 2 - phase : -DUTY / 2 * cosf((float)M_PI * swing);
    bool moves = kind.speed != 0 && (kind.manner != CREATURE_PAWS || leg == 0);
    along *= kind.manner == CREATURE_TURNS ? side : (float)(kind.manner != CREATURE_MARCHES);
    float hip_z = 0.5f * (float)pair;
    return (foot_place){0.2f * side, moves ? 0.15f * sinf((float)M_PI * swing) : 0,
                        hip_z + (moves ? kind.speed * along : 0), hip_z};
}

static void pose(poser self, creature kind, float time) {
    int root = place(&self, 'r', 0, SPI_CLIP_NO_PARENT, 0, 0, 0);
    place(&self, 'm', 0, root, 0, 0, 0.5f);
    for (int leg = 0; leg < kind.legs; leg++) {
        foot_place foot = foot_at(kind, leg, time);
        place(&self, 'i', leg, root, foot.x, foot.y, foot.z);
    }
    int body = place(&self, 'o', 0, root, 0, 1, 0);
    float wag = kind.speed != 0 ? sinf(2 * (float)M_PI * time) : 0;
    place(&self, 'n', 1, place(&self, 'n', 0, body, 0, 1.3f, 0.2f), 0.05f * wag, 1.5f, 0.3f);
    int tail = place(&self, 't', 0, body, 0, 0.6f, -1);
    place(&self, 't', 1, tail, 0.3f * wag, 0.03f + 0.03f * wag, -2);
    for (int leg = 0; leg < kind.legs; leg++) {
        foot_place foot = foot_at(kind, leg, time);
        int hip = place(&self, 'a', leg, body, foot.x, 1, foot.hip_z);
        int knee =
            place(&self, 'b', leg, hip, foot.x, (1 + foot.y) / 2, (foot.hip_z + foot.z) / 2 + 0.1f);
        place(&self, 'c', leg, knee, foot.x, foot.y, foot.z);
    }
}

spi_clip creature_clip(creature kind) {
    spi_clip clip = {.name = spi_copy_text(NULL, kind.name ? kind.name : "clip"),
                     .frame_time = 1.0 / (FRAMES - 1)};
    pose((poser){&clip}, kind, 0);
    ck_assert(spi_clip_add_frames(&clip, kind.single_pose ? 1 : FRAMES, NULL));
    for (size_t frame = 0; frame < clip.frame_count; frame++) {
        float time = (float)frame / (FRAMES - 1);
        pose((poser){&clip, spi_clip_frame(&clip, frame), .ahead = kind.travel * time}, kind, time);
    }
    return clip;
}

static void write_hierarchy(FILE *file, const spi_skeleton *skeleton) {
    (void)fputs("HIERARCHY\n", file);
    for (int bone = 0; bone < (int)skeleton->bone_count; bone++) {
        (void)fprintf(file, "%s %s\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n",
                      bone ? "JOINT" : "ROOT", skeleton->names[bone]);
        int next_parent =
            bone + 1 < (int)skeleton->bone_count ? skeleton->parents[bone + 1] : SPI_CLIP_NO_PARENT;
        for (int open = bone; open != next_parent; open = skeleton->parents[open]) {
            (void)fputs("}\n", file);
        }
    }
}

void creature_write_bvh(creature kind, const char *path) {
    spi_clip clip = creature_clip(kind);
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    write_hierarchy(file, &clip.skeleton);
    (void)fprintf(file, "MOTION\nFrames: %zu\nFrame Time: %.9f\n", clip.frame_count,
                  clip.frame_time);
    for (size_t frame = 0; frame < clip.frame_count; frame++) {
        const spi_bone_transform *bones = spi_clip_frame(&clip, frame);
        for (size_t i = 0; i < 3 * clip.skeleton.bone_count; i++) {
            int parent = clip.skeleton.parents[i / 3];
            float base = parent == SPI_CLIP_NO_PARENT ? 0 : bones[parent].position[i % 3];
            (void)fprintf(file, "%f ", bones[i / 3].position[i % 3] - base);
        }
        (void)fputs("\n", file);
    }
    ck_assert_int_eq(fclose(file), 0);
    spi_clip_free(&clip);
}
