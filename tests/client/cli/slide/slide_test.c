#include <math.h>

#include "client/cli/play/clip_setup.h"
#include "client/cli/slide/rate_comparison.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

/* The demo's steady steps are 65 cm long and take 0.55 s. */
static const double STEP_SECONDS = 0.55;
static const double WALK_SPEED = 65 / 0.55;

static spi_clip_setup demo;
static spi_legs legs;
static spi_gait gait;
static spi_comparison_result results[SPI_METHOD_COUNT];

static void open_demo(void) {
    ck_assert(spi_clip_setup_open(&demo, &(spi_clip_setup_source){0}, NULL));
    legs = spi_legs_find(demo.profile, &demo.demo.skeleton);
}

static void close_demo(void) {
    spi_gait_free(&gait);
    spi_clip_setup_close(&demo);
}

static void race_at(double scale, double speed) {
    test_server server;
    server_start(&server, NULL);
    open_demo();
    ck_assert(spi_gait_find(&gait, &legs, &demo.performance, NULL));
    spi_comparison comparison = {&gait, &(spi_remote){server.address}, scale, speed, 60};
    spi_error error = {0};
    ck_assert_msg(spi_comparison_run(&comparison, results, &error), "%s", error.message);
    close_demo();
    server_stop(&server);
}

TEST(the_steady_stride_is_found_between_a_start_and_a_stop) {
    open_demo();
    ck_assert(spi_gait_find(&gait, &legs, &demo.performance, NULL));
    assert_near(gait.loop.seconds, 2 * STEP_SECONDS, 0.02);
    ck_assert_int_eq(gait.steps, 2);
    assert_near(gait.speed, WALK_SPEED, 0.04 * WALK_SPEED);
    assert_near(gait.forward.x, 1, 0.001);
    close_demo();
}

TEST(a_loop_in_place_is_taken_whole) {
    open_demo();
    demo.performance.first_time = 1.6;
    demo.performance.last_time = 1.6 + 2 * STEP_SECONDS;
    demo.performance.travels = false;
    demo.performance.loops = true;
    ck_assert(spi_gait_find(&gait, &legs, &demo.performance, NULL));
    ck_assert_double_eq(gait.loop.start, 1.6);
    assert_near(gait.speed, WALK_SPEED, 0.04 * WALK_SPEED);
    close_demo();
}

TEST(standing_and_punching_are_no_gait) {
    open_demo();
    demo.performance.first_time = spi_demo_punches[0].start;
    ck_assert(spi_gait_find(&gait, &legs, &demo.performance, NULL));
    ck_assert_float_eq(gait.speed, 0);
    close_demo();
}

static const double SCALES[] = {0.5, 1, 10};

TEST_EACH(formulas_slide_by_the_error_of_their_speed_and_a_measurement_does_not,
          SPI_COUNT(SCALES)) {
    double speed = 120;
    race_at(SCALES[_i], speed);
    for (int i = 0; i < SPI_METHOD_COUNT; i++) {
        bool untuned = i == SPI_METHOD_ALS || i == SPI_METHOD_CORRECTED;
        ck_assert(results[i].finished && !results[i].clamped);
        assert_near(results[i].slide, untuned ? speed * (1 - WALK_SPEED / 150) : 0, 0.05 * speed);
    }
    spi_comparison_result measured = results[SPI_METHOD_MEASURED];
    ck_assert(measured.measured);
    assert_near(measured.reported_slide, measured.slide, 0.05 * speed);
    assert_near(results[SPI_METHOD_CORRECTED].reported_slide, results[SPI_METHOD_CORRECTED].slide,
                0.05 * speed);
}

TEST(stock_als_gives_a_giant_short_quick_steps) {
    race_at(10, 150);
    assert_near(results[SPI_METHOD_ALS].rate, 0.453, 0.001);
    assert_near(results[SPI_METHOD_ALS].stride_blend, 0.221, 0.001);
    assert_near(results[SPI_METHOD_ALS].steps_per_second, 0.453 / STEP_SECONDS, 0.02);
    assert_near(results[SPI_METHOD_CORRECTED].steps_per_second, 0.1 / STEP_SECONDS, 0.005);
}

TEST(no_rate_keeps_up_with_a_tiny_character) {
    race_at(0.1, 150);
    ck_assert(results[SPI_METHOD_MEASURED].clamped);
    assert_near(results[SPI_METHOD_MEASURED].slide, 150 - 3 * 0.1 * WALK_SPEED, 3);
}
