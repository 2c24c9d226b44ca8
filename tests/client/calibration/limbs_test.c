#include "base/memory.h"
#include "client/calibration/calibration.h"
#include "client/clips/motion/geometry.h"
#include "tests/support/test.h"

enum {
    FRAMES = 31,
    X = 0,
    Y = 1,
    Z = 2
};

typedef struct part {
    const char *name;
    int parent;
    float place[3]; /* on its parent */
    int hinge;      /* the axis that it swings about */
    float degrees;  /* either way */
} part;

static spi_clip clip;
static spi_clip_set file = {&clip, 1};
static spi_calibration calibration;

/* One swing of every part, in a second, with Y up. */
static const sp_profile *calibrate(const part *parts, size_t count) {
    clip = (spi_clip){.name = spi_copy_text(NULL, "walk"),
                      .frame_time = 1.0 / (FRAMES - 1),
                      .body = {.has_up = true, .up = Y}};
    for (const part *each = parts; each < parts + count; each++) {
        ck_assert(spi_clip_add_bone(&clip, each->name, strlen(each->name), each->parent, NULL));
    }
    ck_assert(spi_clip_add_frames(&clip, FRAMES, NULL));
    for (size_t frame = 0; frame < FRAMES; frame++) {
        float swing = sinf(2 * (float)M_PI * (float)frame / (FRAMES - 1));
        for (size_t i = 0; i < count; i++) {
            const float *place = parts[i].place;
            spi_clip_frame(&clip, frame)[i] =
                spi_transform_of(spi_vector(place[X], place[Y], place[Z]),
                                 spi_turn_about(parts[i].hinge, swing * parts[i].degrees));
        }
        spi_clip_compose_frame(&clip, frame);
    }
    spi_error error;
    ck_assert_msg(spi_calibration_begin(&calibration, &file, &error), "%s", error.message);
    ck_assert_msg(spi_calibration_add(&calibration, &clip, "", &error), "%s", error.message);
    return &calibration.rig.profile;
}

static void finish(void) {
    spi_calibration_free(&calibration);
    spi_clip_free(&clip);
}

static const float *offset_of(const sp_profile *profile, const char *name) {
    int region = spi_profile_spec_find_region(profile, name);
    ck_assert_msg(region >= 0, "no region %s", name);
    return profile->regions[region].points[0].offset;
}

static const part BLOCK_FIGURE[] = {
    {"base", SPI_CLIP_NO_PARENT},  {"trunk", 0, {0, 12, 0}},     {"top", 1, {0, 12, 0}, Y, 20},
    {"p", 1, {5, 10, 0}, X, -30},  {"q", 1, {-5, 10, 0}, X, 30}, {"u", 0, {2, 12, 0}, X, 30},
    {"v", 0, {-2, 12, 0}, X, -30},
};

TEST(limbs_of_one_bone_get_points_at_their_far_ends) {
    const sp_profile *profile = calibrate(BLOCK_FIGURE, SPI_COUNT(BLOCK_FIGURE));
    ck_assert_uint_eq(profile->foot_count, 2);
    for (size_t i = 0; i < 2; i++) {
        const sp_point *sole = profile->feet[i].points;
        ck_assert_str_eq(sole->bone, i ? "v" : "u");
        ck_assert(sole->offset[X] == 0 && sole->offset[Y] == -12 && sole->offset[Z] == 0);
        assert_near(offset_of(profile, i ? "q" : "p")[Y], -10, 1);
    }
    ck_assert_float_eq(offset_of(profile, "top")[Y], 0);
    finish();
}

TEST(arms_of_one_bone_are_no_legs_where_there_are_none) {
    const sp_profile *profile = calibrate(BLOCK_FIGURE, SPI_COUNT(BLOCK_FIGURE) - 2);
    ck_assert_uint_eq(profile->foot_count, 0);
    ck_assert_float_lt(offset_of(profile, "p")[Y], 0);
    finish();
}

TEST(four_legs_of_one_bone_are_feet_and_wings_point_outward) {
    static const part PARTS[] = {
        {"trunk", SPI_CLIP_NO_PARENT, {0, 8, 0}},
        {"top", 0, {0, 6, 9}},
        {"a", 0, {3, -2, 7}, X, 25},
        {"b", 0, {-3, -2, 7}, X, -25},
        {"c", 0, {3, -2, -7}, X, -25},
        {"d", 0, {-3, -2, -7}, X, 25},
        {"p", 0, {4, 3, 0}, Y, 40},
        {"q", 0, {-4, 3, 0}, Y, -40},
    };
    const sp_profile *profile = calibrate(PARTS, SPI_COUNT(PARTS));
    ck_assert_uint_eq(profile->foot_count, 4);
    ck_assert_float_eq(profile->feet[3].points[0].offset[Y], -6);
    ck_assert_float_gt(offset_of(profile, "p")[X], 0);
    ck_assert_float_lt(offset_of(profile, "q")[X], 0);
    finish();
}

/* A back, a head, and arms whose fingers hang below all else. */
static size_t count_feet_of_a_ghost(float level, const char *left, const char *right) {
    const part parts[] = {
        {"a", SPI_CLIP_NO_PARENT, {0, level, 0}},
        {"b", 0, {0, 0.4f, 0}},
        {"c", 1, {0, 0.3f, 0}},
        {"d", 1, {0.2f, 0, 0}, X, 20},
        {left, 3, {0, -0.4f, 0}},
        {"e", 4, {0, -0.2f, 0}},
        {"f", 1, {-0.2f, 0, 0}, X, -20},
        {right, 6, {0, -0.4f, 0}},
        {"g", 7, {0, -0.2f, 0}},
    };
    size_t count = calibrate(parts, SPI_COUNT(parts))->foot_count;
    ck_assert_uint_eq(calibration.rig.profile.region_count, 4);
    finish();
    return count;
}

TEST(the_fingers_of_a_body_that_floats_are_no_feet) {
    ck_assert_uint_eq(count_feet_of_a_ghost(1, "p", "q"), 0);
}

TEST(what_is_named_a_hand_is_no_foot_even_on_the_floor) {
    ck_assert_uint_eq(count_feet_of_a_ghost(0.2f, "p", "q"), 2);
    ck_assert_uint_eq(count_feet_of_a_ghost(0.2f, "hand_l", "hand_r"), 0);
}
