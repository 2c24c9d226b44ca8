#include "client/calibration/calibration.h"
#include "client/clips/demo_motion.h"
#include "tests/client/calibration/creature.h"
#include "tests/support/test.h"

static spi_clip clips[2];
static spi_calibration calibration;

/* The profile of the first `count` clips, which must be one that a server takes. */
static sp_profile calibrate(size_t count) {
    static spi_clip_set file;
    file = (spi_clip_set){.clips = clips, .clip_count = count};
    spi_error error = {0};
    ck_assert_msg(spi_calibration_begin(&calibration, &file, &error), "%s", error.message);
    for (size_t i = 0; i < file.clip_count; i++) {
        ck_assert_msg(spi_calibration_add(&calibration, &clips[i], "", &error), "%s",
                      error.message);
    }
    sp_profile profile = spi_calibration_profile(&calibration);
    sp_profile named = profile;
    named.name = "p";
    ck_assert_msg(spi_profile_spec_complete(&named, &(spi_spec_room){0}, &error), "%s",
                  error.message);
    return profile;
}

/* The demo from one time to another. */
static spi_clip excerpt(double from, double to) {
    spi_clip clip;
    ck_assert(spi_demo_motion(&clip, NULL));
    clip.first_frame = (size_t)lround(from / clip.frame_time);
    clip.frame_count = (size_t)lround(to / clip.frame_time) + 1;
    return clip;
}

static void finish(void) {
    spi_calibration_free(&calibration);
    spi_clip_free(&clips[0]);
    spi_clip_free(&clips[1]);
}

TEST(each_punch_is_a_strike_timed_from_the_start_of_the_clip_and_nothing_weaker_is) {
    clips[0] = excerpt(4.2, 8);
    sp_profile profile = calibrate(1);
    ck_assert_uint_eq(profile.action_count, 1);
    ck_assert_str_eq(profile.actions[0].context, clips[0].name);
    ck_assert_uint_eq(profile.actions[0].strike_count, SPI_DEMO_PUNCH_COUNT);
    for (size_t i = 0; i < SPI_DEMO_PUNCH_COUNT; i++) {
        const sp_strike *strike = &profile.actions[0].strikes[i];
        ck_assert_str_eq(strike->region, spi_demo_punches[i].left ? "left_arm" : "right_arm");
        assert_near(strike->peak, spi_demo_punches[i].strike - 4.2, 1.0 / 60);
        ck_assert_float_eq(strike->peak, roundf(strike->peak * 1000) / 1000);
    }
    finish();
}

TEST(a_clip_that_ends_after_a_wind_up_has_no_strike) {
    clips[0] = excerpt(4.2, 4.5);
    ck_assert_uint_eq(calibrate(1).actions[0].strike_count, 0);
    finish();
}

TEST(a_loop_of_steps_has_no_strike) {
    clips[0] = creature_clip((creature){.legs = 4, .speed = 2});
    ck_assert_uint_eq(calibrate(1).actions[0].strike_count, 0);
    finish();
}

TEST(of_two_clips_with_one_name_only_the_first_is_pinned) {
    clips[0] = excerpt(4.2, 8);
    clips[1] = excerpt(4.2, 5.5);
    sp_profile profile = calibrate(2);
    ck_assert_uint_eq(profile.action_count, 1);
    ck_assert_uint_eq(profile.actions[0].strike_count, SPI_DEMO_PUNCH_COUNT);
    ck_assert(calibration.clips[1].strikes.count == 1 &&
              calibration.clips[1].pinning == SPI_NAME_IS_TAKEN);
    finish();
}
