#include "client/cli/run/timeline.h"

#include "client/cli/run/summary.h"
#include "tests/client/cli/screen.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

static test_screen screen;

static void respond(spi_run *run, sp_stage stage, double time, float strength) {
    sp_event event = {.kind = SP_EVENT_RESPONSE,
                      .response = {.region = "arm",
                                   .context = "jab\033",
                                   .stage = stage,
                                   .time = time,
                                   .speed = 180 * strength,
                                   .strength = strength}};
    ck_assert(spi_run_add_event(run, &event));
}

static void add_rate(spi_run *run, double time, float speed, sp_play_rate answer) {
    ck_assert(spi_run_add_rate(run, &(spi_run_rate){time, speed, answer}));
}

static spi_run a_jab(void) {
    static const spi_run_action action = {.context = "jab", .start = 0.05, .end = 0.45};
    spi_run run = {
        .last_time = 0.51, .meters_per_unit = 0.01f, .actions = &action, .action_count = 1};
    ck_assert(spi_run_add_region(&run, "head"));
    respond(&run, SP_STAGE_ONSET, 0.05, 0);
    respond(&run, SP_STAGE_ACCELERATE, 0.05, 0);
    respond(&run, SP_STAGE_PEAK, 0.13, 4);
    respond(&run, SP_STAGE_BRAKE, 0.17, 2);
    respond(&run, SP_STAGE_REVERSE, 0.21, 0);
    respond(&run, SP_STAGE_ACCELERATE, 0.23, 0);
    respond(&run, SP_STAGE_PEAK, 0.27, 1);
    respond(&run, SP_STAGE_SETTLE, 0.31, 0);
    sp_event end = {.kind = SP_EVENT_CYCLE_END,
                    .cycle_end = {.region = "arm", .context = "", .time = 0.41}};
    ck_assert(spi_run_add_event(&run, &end));
    static const float strengths[] = {0, 0, 0, 1, 2, 3, 4, 3, 2, 1, 0, 0, 0, 1, 0};
    for (int i = 0; i < 15; i++) {
        ck_assert(spi_run_add_speed(&run, "arm", (spi_run_speed){0.01 + 0.02 * i, strengths[i]}));
    }
    add_rate(&run, 0, 0, (sp_play_rate){0});
    add_rate(&run, 0.25, 1.5f, (sp_play_rate){.rate = 1, .als_rate = 2});
    add_rate(&run, 0.5, 2.5f, (sp_play_rate){.rate = 3, .als_rate = 3, .clamped = 1});
    return run;
}

TEST(a_timeline_shows_each_stage_in_its_column) {
    spi_run run = a_jab();
    spi_print_timeline(screen_open(&screen), &run);
    assert_contains(screen_close(&screen), "seconds   |0        |0.2      |0.4\n"
                                           "action      [jab               ]\n"
                                           "stages\n"
                                           "head      ..........................\n"
                                           "             .:|#|:.   .\n"
                                           "arm       ..o///1-\\\\<//2-_____......\n"
                                           "play rate 0.00      1.00      3.00\n");
    spi_run_free(&run);
}

TEST(the_summary_ranks_strokes_and_averages_the_travel) {
    spi_run run = a_jab();
    spi_print_strongest(screen_open(&screen), &run);
    spi_print_rate_summary(&screen.terminal, &run);
    ck_assert_str_eq(screen_close(&screen),
                     "Strongest strokes      peak       speed         strength  context\n"
                     "  1  arm             0.13 s    7.20 m/s   4.00 heights/s  jab?\n"
                     "  2  arm             0.27 s    1.80 m/s   1.00 heights/s  jab?\n"
                     "Play rate 2.00 while travelling at 2.00 m/s; stock ALS would play 2.50.\n"
                     "It was clamped for 50% of that time, in which the feet would slide.\n");
    spi_run_free(&run);
}

TEST(an_empty_run_says_so) {
    spi_run run = {0};
    spi_print_timeline(screen_open(&screen), &run);
    spi_print_strongest(&screen.terminal, &run);
    spi_print_rate_summary(&screen.terminal, &run);
    assert_contains(
        screen_close(&screen),
        "No region made a stroke.\nPlay rate near 0: the character stays on its spot.\n");
}

TEST_EACH(no_peak_is_hidden_and_no_line_is_too_long, 20) {
    test_random random = {(uint64_t)_i};
    spi_run run = {0};
    int peaks = 1 + (int)random_below(&random, 200);
    for (int i = 0; i < peaks; i++) {
        double time = run.last_time + random_between(&random, 0.11, 0.4);
        respond(&run, SP_STAGE_REVERSE, time - 0.002, 0);
        respond(&run, SP_STAGE_ACCELERATE, time - 0.001, 0);
        respond(&run, SP_STAGE_PEAK, time, (float)random_between(&random, 1, 5));
        respond(&run, SP_STAGE_BRAKE, time, 0);
        run.last_time = time;
    }
    spi_terminal *terminal = screen_open(&screen);
    terminal->width = 20 + (int)random_below(&random, 180);
    spi_print_timeline(terminal, &run);
    int ranked = peaks < SPI_RANKED_STROKES ? peaks : SPI_RANKED_STROKES;
    int in_legend = 2;
    screen_close(&screen);
    ck_assert_int_eq(count_of(screen.text, "A") + count_of(screen.text, "^"),
                     peaks - ranked + in_legend);
    ck_assert_int_le(longest_line(screen.text), terminal->width);
    spi_run_free(&run);
}

TEST(the_live_view_counts_its_lines_and_needs_room_for_them) {
    spi_run run = a_jab();
    run.last_time = 100;
    spi_terminal *terminal = screen_open(&screen);
    ck_assert_int_eq(spi_print_live_timeline(terminal, &run), 0);
    terminal->height = 24;
    ck_assert_int_eq(spi_print_live_timeline(terminal, &run), 4);
    ck_assert_int_eq(count_of(screen_close(&screen), "\n"), 4);
    assert_contains(screen.text, "|99       |99.5\n");
    ck_assert_int_le(longest_line(screen.text), 80);
    spi_run_free(&run);
}

static void step(spi_run *run, const char *foot, bool down, double time) {
    sp_event event = {SP_EVENT_FOOTFALL, .footfall = {.foot = foot, .down = down, .time = time}};
    ck_assert(spi_run_add_event(run, &event));
}

TEST(a_foot_stands_until_its_first_lift_and_from_its_last_landing) {
    spi_run run = {.last_time = 0.19};
    ck_assert(spi_run_add_foot(&run, "idle"));
    step(&run, "front_left_paw", false, 0.04);
    step(&run, "front_left_paw", true, 0.08);
    step(&run, "front_left_paw", false, 0.12);
    step(&run, "front_left_paw", false, 0.14);
    step(&run, "front_left_paw", true, 0.16);
    spi_print_timeline(screen_open(&screen), &run);
    assert_contains(screen_close(&screen),
                    "\nidle           never lands or lifts\nfront_left_paw ==  ==  ==\n");
    spi_run_free(&run);
}

TEST(the_summary_gives_the_surest_ground_speed) {
    spi_run run = {.meters_per_unit = 0.01f};
    add_rate(&run, 0, 1, (sp_play_rate){.ground_speed = 90, .confidence = 0.2f});
    add_rate(&run, 1, 1, (sp_play_rate){.ground_speed = 140, .confidence = 0.9f});
    add_rate(&run, 2, 1, (sp_play_rate){.ground_speed = 50, .confidence = 0.4f});
    spi_print_ground_speed(screen_open(&screen), &run);
    assert_contains(screen_close(&screen), "ground speed 1.40 m/s");
    spi_run_free(&run);
}

static void foretell(spi_run *run, uint32_t strike, double peak, float spread, bool withdrawn) {
    sp_event event = {SP_EVENT_FORECAST, .forecast = {.region = "arm",
                                                      .context = "jab",
                                                      .stroke_start = peak - 0.06,
                                                      .peak_time = peak,
                                                      .stroke_end = peak + 0.04,
                                                      .strength = 4,
                                                      .spread = spread,
                                                      .strike = strike,
                                                      .withdrawn = withdrawn}};
    ck_assert(spi_run_add_event(run, &event));
}

TEST(forecasts_stand_under_what_happened_and_are_scored) {
    spi_run run = a_jab();
    foretell(&run, 1, 0.11, 0.025f, false);
    foretell(&run, 2, 0.29, 0, false);
    foretell(&run, 3, 0.45, 0, false);
    foretell(&run, 2, 0.29, 0, true);
    spi_terminal *terminal = screen_open(&screen);
    spi_print_timeline(terminal, &run);
    spi_print_forecast_summary(terminal, &run);
    const char *text = screen_close(&screen);
    assert_contains(text, "arm       ..o///1-\\\\<//2-_____......\n"
                          " foretold   --~*~-   xxxxxx  ---*--\n");
    assert_contains(text, "1 foretold strike came, 20 ms off.\n"
                          "1 foretold strike did not come.\n"
                          "1 forecast was withdrawn.\n");
    spi_run_free(&run);
}

TEST(a_strike_that_is_foretold_again_is_scored_once) {
    spi_run run = a_jab();
    run.last_time = 0;
    foretell(&run, 1, 0.45, 0, false);
    foretell(&run, 1, 0.11, 0, false);
    run.last_time = 0.51;
    spi_print_forecast_summary(screen_open(&screen), &run);
    ck_assert_str_eq(screen_close(&screen), "1 foretold strike came, 20 ms off.\n");
    spi_run_free(&run);
}

static void tell_hit(spi_run *run, uint32_t number, bool open, double time, bool cut_short) {
    sp_event event = {SP_EVENT_HIT_WINDOW, .hit_window = {.region = "arm",
                                                          .context = "jab\033",
                                                          .time = time,
                                                          .strength = 4,
                                                          .hit = number,
                                                          .open = open,
                                                          .cut_short = cut_short}};
    ck_assert(spi_run_add_event(run, &event));
}

TEST(hit_windows_stand_above_the_stages_and_are_listed) {
    spi_run run = a_jab();
    tell_hit(&run, 1, true, 0.09, false);
    tell_hit(&run, 1, false, 0.17, false);
    tell_hit(&run, 2, true, 0.251, false);
    tell_hit(&run, 2, false, 0.252, true);
    tell_hit(&run, 3, true, 0.45, false);
    spi_print_timeline(screen_open(&screen), &run);
    spi_print_hits(&screen.terminal, &run);
    const char *text = screen_close(&screen);
    assert_contains(text, "action      [jab               ]\n"
                          "hit arm       #####1  #2x       ####3\n"
                          "stages\n");
    assert_contains(text, "jab?         arm       1  0.090 s  0.170 s       4.00\n"
                          "jab?         arm       2  0.251 s  0.252 s       4.00  cut short\n");
    spi_run_free(&run);
}

TEST(a_number_never_hides_the_next_window) {
    spi_run run = {.last_time = 0.19};
    tell_hit(&run, 1, true, 0.01, false);
    tell_hit(&run, 1, false, 0.05, false);
    tell_hit(&run, 2, true, 0.07, false);
    tell_hit(&run, 2, false, 0.09, false);
    spi_terminal *terminal = screen_open(&screen);
    terminal->height = 24;
    ck_assert_int_eq(spi_print_live_timeline(terminal, &run), 4);
    assert_contains(screen_close(&screen), "\nhit arm   ##2\n");
    spi_run_free(&run);
}
