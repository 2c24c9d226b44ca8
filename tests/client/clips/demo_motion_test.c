#include "client/clips/demo_motion.h"

#include "tests/client/clips/bones.h"

static spi_clip demo(void) {
    spi_clip clip;
    ck_assert(spi_demo_motion(&clip, NULL));
    return clip;
}

static double speed_at(const spi_clip *clip, size_t frame, int bone) {
    return distance(position_at(clip, frame - 1, bone), position_at(clip, frame + 1, bone)) /
           (2 * clip->frame_time);
}

TEST(the_demo_keeps_its_bones_lengths) {
    spi_clip clip = demo();
    for (int bone = bone_named(&clip, "spine_01"); bone < (int)clip.skeleton.bone_count; bone++) {
        int parent = clip.skeleton.parents[bone];
        double length = distance(position_at(&clip, 0, bone), position_at(&clip, 0, parent));
        double worst = 0;
        for (size_t frame = 0; frame < clip.frame_count; frame++) {
            double now =
                distance(position_at(&clip, frame, bone), position_at(&clip, frame, parent));
            worst = fmax(worst, fabs(now - length));
        }
        ck_assert_msg(worst < 0.01, "%s stretches by %g", clip.skeleton.names[bone], worst);
    }
    spi_clip_free(&clip);
}

TEST_EACH(the_demo_plants_its_feet, 4) {
    spi_clip clip = demo();
    int bone = bone_named(&clip, (const char *[]){"ball_l", "ball_r", "heel_l", "heel_r"}[_i]);
    int landings = 0;
    for (size_t frame = 1; frame < clip.frame_count; frame++) {
        const float *before = position_at(&clip, frame - 1, bone);
        const float *now = position_at(&clip, frame, bone);
        ck_assert_float_gt(now[2], -0.001f);
        if (now[2] < 0.001f && before[2] < 0.001f) {
            ck_assert_double_lt(distance(before, now), 0.01);
        }
        landings += now[2] < 0.001f && before[2] >= 0.001f;
    }
    ck_assert_int_eq(landings, 3);
    spi_clip_free(&clip);
}

TEST_EACH(a_punch_is_three_strokes_at_its_stated_times, SPI_DEMO_PUNCH_COUNT) {
    spi_clip clip = demo();
    const spi_demo_punch *punch = &spi_demo_punches[_i];
    ck_assert_int_eq(punch->left, _i % 2);
    int fist = bone_named(&clip, punch->left ? "hand_l" : "hand_r");
    size_t start = (size_t)lround(punch->start / clip.frame_time);
    size_t end = (size_t)lround(punch->end / clip.frame_time);
    size_t fastest = start;
    int peaks = 0;
    for (size_t frame = start; frame < end; frame++) {
        double speed = speed_at(&clip, frame, fist);
        peaks +=
            speed > speed_at(&clip, frame - 1, fist) && speed >= speed_at(&clip, frame + 1, fist);
        fastest = speed > speed_at(&clip, fastest, fist) ? frame : fastest;
    }
    ck_assert_int_eq(peaks, 3);
    assert_near((double)fastest * clip.frame_time, punch->strike, clip.frame_time);
    assert_near(speed_at(&clip, fastest, fist), 750, 250);
    ck_assert_double_lt(speed_at(&clip, start, fist) + speed_at(&clip, end, fist), 2);
    spi_clip_free(&clip);
}

TEST(the_demo_ends_in_its_first_pose) {
    spi_clip clip = demo();
    size_t last = clip.frame_count - 1;
    float walked = position_at(&clip, last, 0)[0];
    ck_assert_float_gt(walked, 200);
    for (int bone = 0; bone < (int)clip.skeleton.bone_count; bone++) {
        position_at(&clip, 0, bone)[0] += walked;
        assert_near(distance(position_at(&clip, 0, bone), position_at(&clip, last, bone)), 0, 1e-3);
    }
    spi_clip_free(&clip);
}
