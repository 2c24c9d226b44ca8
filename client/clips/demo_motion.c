/* Lengths are in centimetres and angles in degrees; X is forward, Y right and Z up. */
#include "client/clips/demo_motion.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "client/clips/motion/geometry.h"

enum {
    DEMO_SECONDS = 8,
    HERTZ = 120,
    STEP_COUNT = 6,
};

/* Along the sole, from the spot under the ankle. */
#define DEMO_HEEL (-6.0f)
#define DEMO_BALL 14.0f

typedef struct demo_foot {
    float forward; /* of the spot under the ankle, were the foot flat */
    float lift;
    float pitch; /* positive with the heel up */
    float pivot; /* the point of the sole that the pitch leaves in place */
} demo_foot;

/* Pairs are left, then right. */
typedef struct demo_targets {
    vec3s pelvis;
    float twist;    /* of the chest; positive with the left shoulder forward */
    float lean;     /* forward */
    vec3s hands[2]; /* from the shoulder */
    demo_foot feet[2];
} demo_targets;

/* The parts of a punch, in seconds. */
#define WIND_UP 0.28
#define STRIKE 0.16
#define RECOVERY 0.36
#define PUNCH(name, left, start)                                                                   \
    { name, left, start, (start) + WIND_UP + STRIKE / 2, (start) + WIND_UP + STRIKE + RECOVERY }

const spi_demo_punch spi_demo_punches[SPI_DEMO_PUNCH_COUNT] = {
    PUNCH("right_punch", false, 4.4),
    PUNCH("left_punch", true, 5.55),
    PUNCH("right_punch", false, 6.7),
};

static const float walk_start = 0.6f; /* seconds */
static const float step_time = 0.55f;

/* ---- Where the hips, hands and feet should be at each moment --------------------------------- */

/* In step k the body passes over print k + 1, and the other foot goes from print k to k + 2. */
static const float footprints[STEP_COUNT + 2] = {0, 0, 55, 120, 185, 250, 305, 305};
static const float full_stride = 130;

/* From 0 at `start` to 1 at `end` with the least jerk, as people move. */
static float ease(float time, float start, float end) {
    float t = glm_clamp_zo((time - start) / (end - start));
    return t * t * t * (10 + t * (6 * t - 15));
}

/* `phase` counts steps from the start of the walk. */
static demo_foot foot_at(float phase, int side) {
    demo_foot foot = {.pivot = DEMO_BALL};
    for (int step = side; step < STEP_COUNT; step += 2) {
        float t = phase - (float)step;
        float length = footprints[step + 2] - footprints[step];
        float swing = ease(t, 0.1f, 0.9f);
        /* The heel peels off, the toes come up for the landing, and the sole rolls flat. */
        float pitch =
            42 * ease(t, -0.5f, 0.2f) - 57 * ease(t, 0.2f, 0.9f) + 15 * ease(t, 0.9f, 1.15f);
        foot.forward += length * swing;
        foot.lift += 6 * (ease(t, 0.1f, 0.4f) - ease(t, 0.5f, 0.9f));
        foot.pitch += pitch * sqrtf(length / full_stride);
        if (t > -0.5f) {
            foot.pivot = glm_lerp(DEMO_BALL, DEMO_HEEL, swing);
        }
    }
    return foot;
}

/* A quadratic B-spline over the footprints, which keeps the body between its feet. */
static float distance_walked(float phase) {
    float place = glm_clamp(phase, 0, STEP_COUNT);
    int step = place < STEP_COUNT ? (int)place : STEP_COUNT - 1;
    float t = place - (float)step;
    const float *prints = &footprints[step];
    return prints[1] + (prints[0] - prints[1]) * (1 - t) * (1 - t) / 2 +
           (prints[2] - prints[1]) * t * t / 2;
}

static demo_targets walk(float time) {
    float phase = (time - walk_start) / step_time;
    float effort = ease(phase, -0.4f, 0.8f) - ease(phase, STEP_COUNT - 1, STEP_COUNT + 0.2f);
    float swing = effort * cosf(GLM_PIf * phase); /* 1 with the right foot ahead */
    float dip = 3.9f + 2.4f * cosf(2 * GLM_PIf * (phase + 0.08f));
    demo_targets targets = {
        .pelvis = spi_vector(distance_walked(phase) + 6.5f * effort,
                             2.5f * effort * sinf(GLM_PIf * phase), 93 - effort * dip),
        .twist = 5 * swing,
        .lean = 3 * effort,
    };
    for (int side = 0; side < 2; side++) {
        vec3s ready = spi_vector(20, 0, -38);
        vec3s hanging = spi_vector(6, 0, -51);
        versors turn = spi_turn_about(1, (side == 0 ? -18.0f : 18.0f) * swing);
        targets.hands[side] = glms_quat_rotatev(turn, glms_vec3_lerp(ready, hanging, effort));
        targets.feet[side] = foot_at(phase, side);
    }
    return targets;
}

static void add_punch(demo_targets *targets, const spi_demo_punch *punch, float time) {
    float released = (float)(punch->start + WIND_UP);
    float landed = (float)(punch->start + WIND_UP + STRIKE);
    float strike = ease(time, released, landed);
    float drawn = ease(time, (float)punch->start, released) - strike;
    float extended = strike - ease(time, landed, (float)punch->end);
    float inward = punch->left ? 1 : -1;
    vec3s *hand = &targets->hands[punch->left ? 0 : 1];
    *hand = glms_vec3_muladds(spi_vector(-15, 0, 6), drawn, *hand);
    *hand = glms_vec3_muladds(spi_vector(32, 12 * inward, 34), extended, *hand);
    targets->twist += inward * (16 * extended - 8 * drawn);
    targets->lean += 4 * extended;
}

static demo_targets targets_at(float time) {
    demo_targets targets = walk(time);
    for (int i = 0; i < SPI_DEMO_PUNCH_COUNT; i++) {
        add_punch(&targets, &spi_demo_punches[i], time);
    }
    return targets;
}

/* ---- The skeleton that follows them ---------------------------------------------------------- */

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

static void pose_trunk(spi_bone_transform *bones, const demo_targets *targets) {
    bones[ROOT] = spi_transform_of(spi_vector(targets->pelvis.x, 0, 0), glms_quat_identity());
    bones[PELVIS] = spi_transform_of(targets->pelvis, glms_quat_identity());
    for (int i = SPINE_1; i < TRUNK_COUNT; i++) {
        /* The turn grows up to the chest and fades again, so that the head looks ahead. */
        float share = 1 - fabsf((float)(i - SPINE_3)) / (SPINE_3 - PELVIS);
        versors turn = glms_quat_mul(spi_turn_about(1, share * targets->lean),
                                     spi_turn_about(2, share * targets->twist));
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
                     const demo_foot *foot) {
    spi_bone_transform pivot =
        spi_transform_of(spi_vector(foot->forward + foot->pivot, half_stance * outward, foot->lift),
                         spi_turn_about(1, foot->pitch));
    side[FOOT] = attached(&pivot, -foot->pivot, 0, ankle_height);
    side[BALL] = attached(&pivot, DEMO_BALL - foot->pivot, 0, 0);
    side[HEEL] = attached(&pivot, DEMO_HEEL - foot->pivot, 0, 0);
    side[THIGH] = attached(pelvis, 0, half_stance * outward, 0);
    reach(&side[THIGH], leg_bone, spi_position_of(&side[THIGH]), spi_position_of(&side[FOOT]),
          spi_vector(1, 0, 0));
}

static void pose_frame(spi_bone_transform *bones, float time) {
    demo_targets targets = targets_at(time);
    pose_trunk(bones, &targets);
    for (size_t i = 0; i < 2; i++) {
        spi_bone_transform *side = &bones[TRUNK_COUNT + i * SIDE_COUNT];
        float outward = i == 0 ? -1 : 1;
        pose_arm(side, &bones[SPINE_3], outward, targets.hands[i]);
        pose_leg(side, &bones[PELVIS], outward, &targets.feet[i]);
    }
}

bool spi_demo_motion(spi_clip *clip, spi_error *error) {
    *clip = (spi_clip){.name = spi_copy_text(NULL, "walk and punches"), .frame_time = 1.0 / HERTZ};
    if (!clip->name) {
        return spi_fail(error, "there is no memory for the demo motion");
    }
    if (!add_skeleton(clip, error) || !spi_clip_add_frames(clip, DEMO_SECONDS * HERTZ + 1, error)) {
        spi_clip_free(clip);
        return false;
    }
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        pose_frame(spi_clip_frame(clip, frame), (float)frame / HERTZ);
    }
    return true;
}
