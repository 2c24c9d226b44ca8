#include <stdlib.h>
#include <unistd.h>

#include "client/cli/play/playback.h"
#include "client/cli/plot/run_plot.h"
#include "client/clips/demo_motion.h"
#include "tests/client/cli/program.h"
#include "tests/client/cli/screen.h"
#include "tests/support/test.h"

static test_program program;
static char path[] = "/tmp/sixphase-test-XXXXXX";
static char picture[1 << 21];

static void make_path(void) {
    unsetenv("SIXPHASE_SERVER");
    ck_assert_int_eq(close(mkstemp(path)), 0);
}

static void take_picture(void) {
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    picture[fread(picture, 1, sizeof picture - 1, file)] = '\0';
    (void)fclose(file);
    unlink(path);
    ck_assert(strstr(picture, "</svg>\n") && !strstr(picture, "nan") && !strstr(picture, "inf"));
}

TEST(the_picture_holds_every_peak_and_cycle_end) {
    make_path();
    ck_assert_int_eq(
        program_run(&program, ARGUMENTS("play", "--demo", "--fast", "--json", "--plot", path)), 0);
    take_picture();
    ck_assert_int_eq(count_of(picture, " ms later"), count_of(program.output, "STAGE_PEAK"));
    ck_assert_int_eq(count_of(picture, "the cycle ended"), count_of(program.output, "END_REASON_"));
    /* The demo takes six steps, and each foot stands before its first. */
    ck_assert_int_eq(count_of(picture, "on the ground from"), 6 + 2);
    ck_assert_int_eq(count_of(picture, "hit 1: open from"), SPI_DEMO_PUNCH_COUNT);
    ck_assert(strstr(picture, "the main stroke's peak at 4.76"));
    ck_assert_int_eq(count_of(picture, "in right_punch: it came at 7.06"), 1);
}

TEST(a_hit_window_is_drawn_with_its_times_and_a_cut_is_marked) {
    make_path();
    spi_run run = {.last_time = 1};
    sp_event event = {SP_EVENT_HIT_WINDOW, .hit_window = {.region = "<arm>",
                                                          .context = "jab",
                                                          .time = 0.2,
                                                          .strength = 4,
                                                          .hit = 2,
                                                          .lap = 3,
                                                          .open = 1}};
    ck_assert(spi_run_add_event(&run, &event));
    event.hit_window.open = 0;
    event.hit_window.cut_short = 1;
    event.hit_window.time = 0.35;
    ck_assert(spi_run_add_event(&run, &event));
    ck_assert(spi_run_plot_save(&(spi_run_plot){&run, "", ""}, path, NULL));
    take_picture();
    ck_assert(
        strstr(picture, "hit 2, lap 3: open from 0.200 to 0.350 s, cut short, 4.00 heights/s"));
    ck_assert(strstr(picture, ">2: 0.20-0.35 s<") && strstr(picture, ">hit &#60;arm&#62;<"));
    spi_run_free(&run);
}

TEST(a_withdrawn_forecast_is_struck_out) {
    make_path();
    spi_run run = {.last_time = 1};
    sp_event event = {SP_EVENT_FORECAST, .forecast = {.region = "arm",
                                                      .context = "jab",
                                                      .stroke_start = 0.2,
                                                      .peak_time = 0.3,
                                                      .stroke_end = 0.4,
                                                      .spread = 0.02f}};
    ck_assert(spi_run_add_event(&run, &event));
    event.forecast.withdrawn = 1;
    ck_assert(spi_run_add_event(&run, &event));
    ck_assert(spi_run_plot_save(&(spi_run_plot){&run, "", ""}, path, NULL));
    take_picture();
    ck_assert_int_eq(count_of(picture, "at 0.300 s ± 20 ms, in jab: it was withdrawn"), 1);
    int in_legend = 2;
    ck_assert_int_eq(count_of(picture, "\"struck\""), 2 + in_legend);
    spi_run_free(&run);
}

TEST(a_path_that_cannot_be_written_fails_before_playing) {
    make_path();
    unlink(path);
    char inside[64];
    (void)snprintf(inside, sizeof inside, "%s/a.svg", path);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("play", "--demo", "--plot", inside)), 1);
    assert_contains(program.errors, "a.svg: No such file");
    ck_assert_str_eq(program.output, "");
}

TEST(the_picture_never_replaces_the_clip) {
    make_path();
    ck_assert_int_eq(program_run(&program, ARGUMENTS("play", path, "--plot", path)), 2);
    assert_contains(program.errors, "would overwrite the clip");
    unlink(path);
}

TEST(names_stay_text_and_a_long_run_wraps) {
    make_path();
    spi_run run = {.last_time = 60};
    ck_assert(spi_run_add_region(&run, "<b>&\033\xFF\xEF\xBF\xBFé"));
    ck_assert(spi_run_plot_save(&(spi_run_plot){&run, "]]>", ""}, path, NULL));
    take_picture();
    ck_assert_int_eq(count_of(picture, ">&#60;b&#62;&#38;?????é<"), 5);
    ck_assert_int_eq(count_of(picture, ">]]&#62;<"), 2);
    spi_run_free(&run);
}

TEST(the_rate_picture_marks_the_asked_scale_and_the_clamps) {
    make_path();
    ck_assert_int_eq(
        program_run(&program, ARGUMENTS("rate", "--speed=583", "--scale=10", "--plot", path)), 0);
    take_picture();
    ck_assert(strstr(picture, "at scale 10: stock ALS 0.707, corrected 0.389"));
    ck_assert(strstr(picture, "at scale 10: stock ALS 0.550, corrected 1.000"));
    int in_legend = 1;
    ck_assert_int_eq(count_of(picture, "\"clamped light\""), 2 + in_legend);
}

TEST(the_measured_speed_of_a_strike_is_in_heights_a_second) {
    spi_clip_setup demo;
    spi_run run = {0};
    ck_assert(spi_clip_setup_open(&demo, &(spi_clip_setup_source){0}, NULL));
    double strike = spi_demo_punches[0].strike;
    spi_moment from = {.time = 1, .clip_time = strike - 0.008};
    spi_moment to = {.time = 1.016, .clip_time = strike + 0.008};
    ck_assert(spi_measure_region_speeds(&demo, from, to, &run));
    ck_assert_str_eq(run.regions[4].name, "right_arm");
    assert_near(spi_run_top_strength(&run.regions[4], 0, 8), 4.05, 0.15);
    assert_near(spi_run_top_strength(&run.regions[0], 0, 8), 0, 0.1);
    spi_run_free(&run);
    spi_clip_setup_close(&demo);
}
