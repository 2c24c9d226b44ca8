#include "client/clips/demo_script.h"

#include "client/clips/demo_motion.h"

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

enum {
    STEP_COUNT = 6
};

static const float walk_start = 0.6f; /* seconds */
static const float step_time = 0.55f;

/* In step k the body passes over print k + 1, and the other foot goes from print k to k + 2. */
static const float footprints[STEP_COUNT + 2] = {0, 0, 55, 120, 185, 250, 305, 305};
static const float full_stride = 130;

/* From 0 at `start` to 1 at `end` with the least jerk, as people move. */
static float ease(float time, float start, float end) {
    float t = glm_clamp_zo((time - start) / (end - start));
    return t * t * t * (10 + t * (6 * t - 15));
}

/* `phase` counts steps from the start of the walk. */
static spi_demo_foot foot_at(float phase, int side) {
    spi_demo_foot foot = {.pivot = SPI_DEMO_BALL};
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
            foot.pivot = glm_lerp(SPI_DEMO_BALL, SPI_DEMO_HEEL, swing);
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

static spi_demo_cue walk(float time) {
    float phase = (time - walk_start) / step_time;
    float effort = ease(phase, -0.4f, 0.8f) - ease(phase, STEP_COUNT - 1, STEP_COUNT + 0.2f);
    float swing = effort * cosf(GLM_PIf * phase); /* 1 with the right foot ahead */
    float dip = 3.9f + 2.4f * cosf(2 * GLM_PIf * (phase + 0.08f));
    spi_demo_cue cue = {
        .pelvis = spi_vector(distance_walked(phase) + 6.5f * effort,
                             2.5f * effort * sinf(GLM_PIf * phase), 93 - effort * dip),
        .twist = 5 * swing,
        .lean = 3 * effort,
    };
    for (int side = 0; side < 2; side++) {
        vec3s ready = spi_vector(20, 0, -38);
        vec3s hanging = spi_vector(6, 0, -51);
        versors turn = spi_turn_about(1, (side == 0 ? -18.0f : 18.0f) * swing);
        cue.hands[side] = glms_quat_rotatev(turn, glms_vec3_lerp(ready, hanging, effort));
        cue.feet[side] = foot_at(phase, side);
    }
    return cue;
}

static void add_punch(spi_demo_cue *cue, const spi_demo_punch *punch, float time) {
    float released = (float)(punch->start + WIND_UP);
    float landed = (float)(punch->start + WIND_UP + STRIKE);
    float strike = ease(time, released, landed);
    float drawn = ease(time, (float)punch->start, released) - strike;
    float extended = strike - ease(time, landed, (float)punch->end);
    float inward = punch->left ? 1 : -1;
    vec3s *hand = &cue->hands[punch->left ? 0 : 1];
    *hand = glms_vec3_muladds(spi_vector(-15, 0, 6), drawn, *hand);
    *hand = glms_vec3_muladds(spi_vector(32, 12 * inward, 34), extended, *hand);
    cue->twist += inward * (16 * extended - 8 * drawn);
    cue->lean += 4 * extended;
}

spi_demo_cue spi_demo_cue_at(float time) {
    spi_demo_cue cue = walk(time);
    for (int i = 0; i < SPI_DEMO_PUNCH_COUNT; i++) {
        add_punch(&cue, &spi_demo_punches[i], time);
    }
    return cue;
}
