#include "client/clips/demo_motion.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "client/clips/demo_script.h"

enum {
    HERTZ = 120
};

/* The skeleton is the trunk, then the left side, then the right. */
enum {
    ROOT,
    PELVIS,
    SPINE_1,
    SPINE_2,
    SPINE_3,
    NECK,
    HEAD,
    TRUNK_COUNT
};
enum {
    CLAVICLE,
    UPPER_ARM,
    LOWER_ARM,
    HAND,
    THIGH,
    CALF,
    FOOT,
    BALL,
    HEEL,
    SIDE_COUNT
};

/* Each hangs from the one before, and rests this many centimetres above it. */
static const struct {
    const char *name;
    float rise;
} trunk[TRUNK_COUNT] = {
    {"root", 0},      {"pelvis", 0},   {"spine_01", 11}, {"spine_02", 13},
    {"spine_03", 15}, {"neck_01", 20}, {"head", 11},
};

static const struct {
    const char *name;
    int parent;
    bool on_trunk; /* else the parent is of the same side */
} limbs[SIDE_COUNT] = {
    {"clavicle", SPINE_3, true},
    {"upperarm", CLAVICLE},
    {"lowerarm", UPPER_ARM},
    {"hand", LOWER_ARM},
    {"thigh", PELVIS, true},
    {"calf", THIGH},
    {"foot", CALF},
    {"ball", FOOT},
    {"heel", FOOT},
};

static const float arm_bone = 28;
static const float leg_bone = 43;
static const float ankle_height = 8;
static const float half_stance = 10;

static bool add_skeleton(spi_clip *clip, spi_error *error) {
    bool added = true;
    for (int i = 0; added && i < TRUNK_COUNT; i++) {
        added = spi_clip_add_bone(clip, trunk[i].name, strlen(trunk[i].name), i - 1, error);
    }
    for (int i = 0; added && i < 2 * SIDE_COUNT; i++) {
        int side = i / SIDE_COUNT;
        int limb = i % SIDE_COUNT;
        int first = limbs[limb].on_trunk ? 0 : TRUNK_COUNT + side * SIDE_COUNT;
        char name[32];
        snprintf(name, sizeof name, "%s_%c", limbs[limb].name, "lr"[side]);
        added = spi_clip_add_bone(clip, name, strlen(name), first + limbs[limb].parent, error);
    }
    return added;
}

/* A bone that is fixed to `parent`. */
static spi_bone_transform attached(const spi_bone_transform *parent, float x, float y, float z) {
    vec3s offset = glms_quat_rotatev(spi_rotation_of(parent), spi_vector(x, y, z));
    return spi_transform_of(glms_vec3_add(spi_position_of(parent), offset),
                            spi_rotation_of(parent));
}

/* A limb's bone, which hangs straight down at rest. */
static spi_bone_transform pointing(vec3s from, vec3s to) {
    vec3s direction = glms_vec3_normalize(glms_vec3_sub(to, from));
    return spi_transform_of(from, glms_quat_from_vecs(spi_vector(0, 0, -1), direction));
}

/* Poses two bones of one length from `start` to `end`, with their joint bent toward `bend`. */
static void reach(spi_bone_transform *pair, float length, vec3s start, vec3s end, vec3s bend) {
    vec3s span = glms_vec3_sub(end, start);
    vec3s outward = glms_vec3_normalize(glms_vec3_cross(glms_vec3_cross(span, bend), span));
    float bulge = sqrtf(fmaxf(length * length - glms_vec3_norm2(span) / 4, 0));
    vec3s joint = glms_vec3_muladds(outward, bulge, glms_vec3_center(start, end));
    pair[0] = pointing(start, joint);
    pair[1] = pointing(joint, end);
}

static void pose_trunk(spi_bone_transform *bones, const spi_demo_cue *cue) {
    bones[ROOT] = spi_transform_of(spi_vector(cue->pelvis.x, 0, 0), glms_quat_identity());
    bones[PELVIS] = spi_transform_of(cue->pelvis, glms_quat_identity());
    for (int i = SPINE_1; i < TRUNK_COUNT; i++) {
        /* The turn grows up to the chest and fades again, so that the head looks ahead. */
        float share = 1 - fabsf((float)(i - SPINE_3)) / (SPINE_3 - PELVIS);
        versors turn = glms_quat_mul(spi_turn_about(1, share * cue->lean),
                                     spi_turn_about(2, share * cue->twist));
        spi_bone_transform above = attached(&bones[i - 1], 0, 0, trunk[i].rise);
        bones[i] = spi_transform_of(spi_position_of(&above), turn);
    }
}

/* `outward` is the side's direction along Y. */
static void pose_arm(spi_bone_transform *side, const spi_bone_transform *chest, float outward,
                     vec3s hand) {
    side[CLAVICLE] = attached(chest, 0, 3 * outward, 14);
    side[UPPER_ARM] = attached(&side[CLAVICLE], 0, 16 * outward, 0);
    vec3s shoulder = spi_position_of(&side[UPPER_ARM]);
    reach(&side[UPPER_ARM], arm_bone, shoulder, glms_vec3_add(shoulder, hand),
          spi_vector(-1, 0.4f * outward, -0.5f));
    side[HAND] = attached(&side[LOWER_ARM], 0, 0, -arm_bone);
}

static void pose_leg(spi_bone_transform *side, const spi_bone_transform *pelvis, float outward,
                     const spi_demo_foot *foot) {
    spi_bone_transform pivot =
        spi_transform_of(spi_vector(foot->forward + foot->pivot, half_stance * outward, foot->lift),
                         spi_turn_about(1, foot->pitch));
    side[FOOT] = attached(&pivot, -foot->pivot, 0, ankle_height);
    side[BALL] = attached(&pivot, SPI_DEMO_BALL - foot->pivot, 0, 0);
    side[HEEL] = attached(&pivot, SPI_DEMO_HEEL - foot->pivot, 0, 0);
    side[THIGH] = attached(pelvis, 0, half_stance * outward, 0);
    reach(&side[THIGH], leg_bone, spi_position_of(&side[THIGH]), spi_position_of(&side[FOOT]),
          spi_vector(1, 0, 0));
}

static void pose_frame(spi_bone_transform *bones, float time) {
    spi_demo_cue cue = spi_demo_cue_at(time);
    pose_trunk(bones, &cue);
    for (size_t i = 0; i < 2; i++) {
        spi_bone_transform *side = &bones[TRUNK_COUNT + i * SIDE_COUNT];
        float outward = i == 0 ? -1 : 1;
        pose_arm(side, &bones[SPINE_3], outward, cue.hands[i]);
        pose_leg(side, &bones[PELVIS], outward, &cue.feet[i]);
    }
}

bool spi_demo_motion(spi_clip *clip, spi_error *error) {
    *clip = (spi_clip){.name = spi_copy_text(NULL, "walk and punches"), .frame_time = 1.0 / HERTZ};
    if (!clip->name) {
        return spi_fail(error, "there is no memory for the demo motion");
    }
    if (!add_skeleton(clip, error) ||
        !spi_clip_add_frames(clip, SPI_DEMO_SECONDS * HERTZ + 1, error)) {
        spi_clip_free(clip);
        return false;
    }
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        pose_frame(spi_clip_frame(clip, frame), (float)frame / HERTZ);
    }
    return true;
}
