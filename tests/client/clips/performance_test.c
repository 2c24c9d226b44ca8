#include "client/clips/motion/performance.h"

#include "base/memory.h"
#include "client/clips/demo_motion.h"
#include "client/clips/reference_pose.h"
#include "tests/client/clips/bones.h"

enum {
    HIPS,
    HEAD,
    LEFT_HAND,
    RIGHT_HAND,
    LEFT_KNEE = 5,
    LEFT_FOOT,
    RIGHT_KNEE = 8,
    RIGHT_FOOT,
    BONE_COUNT
};

static const double hertz = 30;

static const struct {
    const char *name;
    int parent;
    float position[3];
} figure[BONE_COUNT] = {
    {"hips", -1, {0, 0, 100}},   {"head", 0, {0, 0, 160}},     {"hand_l", 0, {0, -30, 90}},
    {"hand_r", 0, {0, 30, 90}},  {"thigh_l", 0, {0, -10, 90}}, {"calf_l", 4, {0, -10, 50}},
    {"foot_l", 5, {0, -10, 10}}, {"thigh_r", 0, {0, 10, 90}},  {"calf_r", 7, {0, 10, 50}},
    {"foot_r", 8, {0, 10, 10}},
};

static const float figure_height = 150 / 0.86f;

/* Changes a bone of the standing figure. */
typedef void (*mover)(spi_bone_transform *transform, int bone, float time);

static spi_clip make_clip(size_t frame_count, mover move) {
    spi_clip clip = {.frame_time = 1 / hertz};
    for (int i = 0; i < BONE_COUNT; i++) {
        const char *name = figure[i].name;
        ck_assert(spi_clip_add_bone(&clip, name, strlen(name), figure[i].parent, NULL));
    }
    ck_assert(spi_clip_add_frames(&clip, frame_count, NULL));
    for (size_t frame = 0; frame < frame_count; frame++) {
        for (int i = 0; i < BONE_COUNT; i++) {
            spi_bone_transform *transform = &spi_clip_frame(&clip, frame)[i];
            memcpy(transform->position, figure[i].position, sizeof transform->position);
            transform->rotation[3] = 1;
            move(transform, i, (float)((double)frame / hertz));
        }
    }
    return clip;
}

static spi_performance perform(const spi_clip *clip) {
    spi_performance performance;
    spi_error error;
    ck_assert_msg(spi_performance_open(&performance, clip, &error), "%s", error.message);
    return performance;
}

static void finish(spi_performance *performance, spi_clip *clip) {
    spi_performance_close(performance);
    spi_clip_free(clip);
}

/* At 200 a second, with a hand that circles at 2 Hz and turns about Z at 2 radians a second. */
static void glide(spi_bone_transform *transform, int bone, float time) {
    transform->position[0] += 200 * time;
    if (bone == LEFT_HAND) {
        float sign = lround(time * hertz) % 2 ? -1 : 1;
        transform->position[1] += 20 * cosf(4 * (float)M_PI * time);
        transform->position[2] += 20 * sinf(4 * (float)M_PI * time);
        transform->rotation[2] = sign * sinf(time);
        transform->rotation[3] = sign * cosf(time);
    }
}

static void sway(spi_bone_transform *transform, int bone, float time) {
    (void)bone;
    transform->position[1] += 5 * sinf(2 * (float)M_PI * time);
}

/* With the thighs level. */
static void squat(spi_bone_transform *transform, int bone, float time) {
    (void)time;
    if (bone != LEFT_FOOT && bone != RIGHT_FOOT && bone != LEFT_KNEE && bone != RIGHT_KNEE) {
        transform->position[0] -= 40;
        transform->position[2] -= 40;
    }
}

static void crawl(spi_bone_transform *transform, int bone, float time) {
    (void)bone;
    float along = transform->position[2];
    transform->position[0] = 0.95f * along + 60 * time;
    transform->position[2] = 0.3f * along;
}

static void vanish(spi_bone_transform *transform, int bone, float time) {
    (void)bone;
    *transform = (spi_bone_transform){.position = {time}, .rotation = {0, 0, 0, 1}};
}

TEST(steady_travel_leaves_the_pose_alone_up_to_both_ends) {
    spi_clip clip = make_clip(61, glide);
    spi_performance performance = perform(&clip);
    for (int i = 0; i <= 100; i++) {
        double time = i * 0.02;
        spi_travel travel = spi_performance_travel(&performance, time);
        float hips[3];
        spi_performance_pose(&performance, time, NULL, 1, hips, NULL);
        assert_near(travel.speed, 200, 0.01);
        assert_near(travel.position[0], 200 * time, 0.01);
        assert_near(distance(hips, figure[HIPS].position), 0, 0.01);
    }
    finish(&performance, &clip);
}

TEST(sway_stays_in_the_pose) {
    spi_clip clip = make_clip(121, sway);
    spi_performance performance = perform(&clip);
    float hips[3];
    spi_performance_pose(&performance, 2.25, NULL, 1, hips, NULL);
    assert_near(hips[1], 5, 0.5);
    finish(&performance, &clip);
}

TEST(sampling_between_frames_shows_no_steps) {
    spi_clip clip = make_clip(61, glide);
    spi_performance performance = perform(&clip);
    const int hand = LEFT_HAND;
    float places[3][3] = {0};
    for (int i = 12; i < 276; i++) {
        float rotation[4];
        memmove(places[0], places[1], 2 * sizeof places[0]);
        spi_performance_pose(&performance, i / 144.0, &hand, 1, places[2], rotation);
        assert_near(fabs(rotation[2] * sin(i / 144.0) + rotation[3] * cos(i / 144.0)), 1, 1e-6);
        /* Straight lines between frames would turn the velocity by 0.42 radians at once. */
        float ahead[3];
        for (int axis = 0; axis < 3; axis++) {
            ahead[axis] = 2 * places[1][axis] - places[0][axis];
        }
        if (i >= 14) {
            ck_assert_double_lt(distance(ahead, places[2]), 0.12 * distance(places[0], places[1]));
            assert_near(144 * distance(places[1], places[2]), 80 * M_PI, 8);
        }
    }
    finish(&performance, &clip);
}

TEST(travel_and_pose_add_up_to_the_clip) {
    spi_clip clip;
    ck_assert(spi_demo_motion(&clip, NULL));
    spi_performance performance = perform(&clip);
    const int bones[] = {performance.rig.right.hand, performance.rig.left.toe};
    for (size_t frame = 0; frame < clip.frame_count; frame += 8) {
        double time = (double)frame * clip.frame_time;
        spi_travel travel = spi_performance_travel(&performance, time);
        float pose[6];
        spi_performance_pose(&performance, time, bones, 2, pose, NULL);
        ck_assert_double_eq(travel.position[performance.up], 0);
        for (int i = 0; i < 6; i++) {
            assert_near(travel.position[i % 3] + pose[i],
                        position_at(&clip, frame, bones[i / 3])[i % 3], 1e-3);
        }
    }
    finish(&performance, &clip);
}

TEST(a_time_outside_the_motion_counts_as_its_nearest_end) {
    spi_clip clip = make_clip(31, glide);
    clip.first_frame = 3;
    position_at(&clip, 2, HIPS)[0] = 1e6f;
    spi_performance performance = perform(&clip);
    assert_near(performance.first_time, 0.1, 1e-9);
    assert_near(performance.last_time, 1, 1e-9);
    assert_near(spi_performance_travel(&performance, -INFINITY).position[0], 20, 0.01);
    assert_near(spi_performance_travel(&performance, 1e300).position[0], 200, 0.01);
    finish(&performance, &clip);
}

TEST(a_single_pose_stands_still) {
    spi_clip clip = make_clip(1, glide);
    spi_performance performance = perform(&clip);
    float pose[6];
    spi_performance_pose(&performance, 1, NULL, 2, pose, NULL);
    assert_near(distance(pose + 3, figure[HEAD].position), 0, 1e-6);
    ck_assert_float_eq(spi_performance_travel(&performance, 1).speed, 0);
    finish(&performance, &clip);
}

TEST_EACH(posture_changes_neither_height_nor_up, 3) {
    spi_clip clip = make_clip(61, (const mover[]){sway, squat, crawl}[_i]);
    spi_performance performance = perform(&clip);
    assert_near(performance.height, figure_height, 1);
    ck_assert_int_eq(performance.up, 2);
    finish(&performance, &clip);
}

static const struct {
    int up;
    float scale;
    float meters_per_unit;
} conventions[] = {{0, 1, 0.01f}, {1, 0.01f, 1}, {2, 0.4f, 0.0254f}, {1, 0.17f, 0.059f}};

TEST_EACH(the_up_axis_and_the_unit_are_found, SPI_COUNT(conventions)) {
    spi_clip clip = make_clip(61, glide);
    for (size_t i = 0; i < clip.frame_count * BONE_COUNT; i++) {
        spi_bone_transform original = clip.transforms[i];
        for (int axis = 0; axis < 3; axis++) {
            clip.transforms[i].position[(axis + 1 + conventions[_i].up) % 3] =
                original.position[axis] * conventions[_i].scale;
        }
    }
    spi_performance performance = perform(&clip);
    ck_assert_int_eq(performance.up, conventions[_i].up);
    assert_near(performance.meters_per_unit, conventions[_i].meters_per_unit, 1e-4);
    finish(&performance, &clip);
}

TEST(a_skeleton_with_no_height_or_no_head_is_refused) {
    spi_clip clip = make_clip(2, vanish);
    spi_performance performance;
    spi_error error;
    ck_assert(!spi_performance_open(&performance, &clip, &error));
    assert_contains(error.message, "no height");
    clip.skeleton.names[HEAD][0] = 'b';
    ck_assert(!spi_performance_open(&performance, &clip, &error));
    assert_contains(error.message, ": head;");
    finish(&performance, &clip);
}

/* Keys at 30 a second, sampled four times each: the hands drop from a T-pose in the first. */
static void leave_t_pose(spi_bone_transform *transform, int bone, float time) {
    if (bone == LEFT_HAND || bone == RIGHT_HAND) {
        transform->position[2] += 60 * fmaxf(1 - time * (float)hertz / 4, 0);
    }
}

TEST(a_converted_capture_starts_after_its_reference_pose) {
    spi_clip clip = make_clip(240, leave_t_pose);
    clip.frame_time = 1.0 / 120;
    for (int pass = 0; pass < 2; pass++) {
        ck_assert(spi_skip_keyed_reference_pose(&clip, NULL));
        ck_assert_uint_ge(clip.first_frame, 4);
        ck_assert_uint_le(clip.first_frame, 6);
    }
    spi_clip_free(&clip);
}
