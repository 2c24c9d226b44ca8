#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "client/cli/play/schedule.h"
#include "tests/client/cli/program.h"
#include "tests/client/cli/screen.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

#define MODELS "/usr/share/assimp/models/BVH/"

static test_program program;
static test_server server;

/* A developer's own server must not get these tests' clips. */
__attribute__((constructor)) static void forget_the_server(void) {
    unsetenv("SIXPHASE_SERVER");
}

static void play(const char *const *arguments) {
    ck_assert_msg(program_run(&program, arguments) == 0, "%s", program.errors);
    ck_assert_str_eq(program.errors, "");
}

/* One list of every reply that was printed, joined. */
static json_t *printed(const char *list) {
    json_t *items = json_array();
    for (const char *line = program.output; *line; line = strchr(line, '\n') + 1) {
        json_t *reply = json_loadb(line, strcspn(line, "\n"), 0, NULL);
        ck_assert_ptr_nonnull(reply);
        json_array_extend(items, json_object_get(reply, list));
        json_decref(reply);
    }
    return items;
}

static bool has(const json_t *item, const char *field, const char *text) {
    return strcmp(json_string_value(json_object_get(item, field)), text) == 0;
}

static double number(const json_t *item, const char *field) {
    return json_number_value(json_object_get(item, field));
}

typedef struct peak {
    double time;
    double speed;
    double strength;
} peak;

static peak strike_of(const spi_demo_punch *punch) {
    json_t *responses = printed("responses");
    peak best = {0};
    for (size_t i = 0; i < json_array_size(responses); i++) {
        const json_t *item = json_array_get(responses, i);
        if (has(item, "context", punch->name) && has(item, "stage", "STAGE_PEAK") &&
            has(item, "region", punch->left ? "left_arm" : "right_arm") &&
            number(item, "time") > punch->start && number(item, "time") < punch->end &&
            number(item, "strength") > best.strength) {
            best = (peak){number(item, "time"), number(item, "speed"), number(item, "strength")};
        }
    }
    json_decref(responses);
    return best;
}

static void assert_every_cycle_ends(void) {
    ck_assert_int_eq(count_of(program.output, "STAGE_ONSET"),
                     count_of(program.output, "END_REASON_"));
}

TEST(each_punch_of_the_demo_peaks_on_time_in_its_context) {
    play(ARGUMENTS("play", "--demo", "--fast", "--json"));
    for (size_t i = 0; i < SPI_DEMO_PUNCH_COUNT; i++) {
        assert_near(strike_of(&spi_demo_punches[i]).time, spi_demo_punches[i].strike, 0.03);
    }
    assert_every_cycle_ends();
}

static const char *const WAYS_TO_PLAY[][2] = {
    {"--json", "--hertz=30"}, {"--json", "--repeat=2"}, {"--scale=3", "--repeat=2"}};

TEST_EACH(in_process_it_prints_what_a_server_answers, SPI_COUNT(WAYS_TO_PLAY)) {
    const char *const *way = WAYS_TO_PLAY[_i];
    play(ARGUMENTS("play", "--demo", "--fast", way[0], way[1]));
    char *in_process = strdup(program.output);
    server_start(&server, NULL);
    play(ARGUMENTS("play", "--demo", "--fast", way[0], way[1], "--server", server.address));
    server_stop(&server);
    ck_assert(strcmp(in_process, program.output) == 0);
    free(in_process);
}

TEST(each_punch_of_the_demo_is_foretold) {
    play(ARGUMENTS("play", "--demo", "--fast"));
    assert_contains(program.output, "\n foretold ");
    assert_contains(program.output, "3 foretold strikes came, 0 ms off on average");
}

TEST(each_punch_of_the_demo_has_one_hit_window_around_its_strike) {
    play(ARGUMENTS("play", "--demo", "--fast", "--json"));
    json_t *windows = printed("hit_windows");
    ck_assert_uint_eq(json_array_size(windows), 2 * (size_t)SPI_DEMO_PUNCH_COUNT);
    double times[SPI_DEMO_PUNCH_COUNT][2];
    for (size_t i = 0; i < SPI_DEMO_PUNCH_COUNT; i++) {
        const spi_demo_punch *punch = &spi_demo_punches[i];
        const json_t *opening = json_array_get(windows, 2 * i);
        times[i][0] = number(opening, "time");
        times[i][1] = number(json_array_get(windows, 2 * i + 1), "time");
        ck_assert(has(opening, "region", punch->left ? "left_arm" : "right_arm"));
        ck_assert(times[i][0] < punch->strike && punch->strike < times[i][1]);
        ck_assert_double_lt(times[i][1] - times[i][0], 0.25);
    }
    json_decref(windows);

    play(ARGUMENTS("play", "--demo", "--fast"));
    for (size_t i = 0; i < SPI_DEMO_PUNCH_COUNT; i++) {
        char row[64];
        (void)snprintf(row, sizeof row, "  1  %.3f s  %.3f s ", times[i][0], times[i][1]);
        ck_assert_int_eq(count_of(program.output, row), 1);
    }
    assert_contains(program.output, "\n6 footsteps. The feet were planted");
}

TEST(a_repeated_clip_is_foretold_from_its_second_play) {
    play(ARGUMENTS("play", "--demo", "--fast", "--json", "--repeat=1"));
    ck_assert_int_eq(count_of(program.output, "\"stroke_start\""), 0);
    play(ARGUMENTS("play", "--demo", "--fast", "--json", "--repeat=2"));
    int in_one_play = count_of(program.output, "\"stroke_start\"");
    ck_assert_int_ge(in_one_play, SPI_DEMO_PUNCH_COUNT);
    play(ARGUMENTS("play", "--demo", "--fast", "--repeat=3"));
    char summary[64];
    (void)snprintf(summary, sizeof summary, "\n%d foretold strikes came, 0 ms", 2 * in_one_play);
    assert_contains(program.output, summary);
}

TEST(a_time_corrected_in_the_profile_is_what_is_foretold) {
    char path[] = "/tmp/sixphase-test-XXXXXX";
    int file = mkstemp(path);
    dprintf(file,
            "{\"actions\": [{\"context\": \"walk and punches\", \"strikes\": [{\"region\": "
            "\"right_arm\", "
            "\"start\": 4.6, \"peak\": %.3f, \"end\": 4.9, \"strength\": 4}]}]}",
            spi_demo_punches[0].strike + 0.05);
    close(file);
    play(ARGUMENTS("play", "--demo", "--fast", "--profile", path));
    unlink(path);
    const char *summary = strstr(program.output, "1 foretold strike came, ");
    ck_assert_ptr_nonnull(summary);
    assert_near(strtod(strchr(summary, ',') + 1, NULL), 50, 10);
}

TEST(scale_multiplies_speeds_and_keeps_strengths) {
    play(ARGUMENTS("play", "--demo", "--fast", "--json"));
    peak human = strike_of(&spi_demo_punches[0]);
    play(ARGUMENTS("play", "--demo", "--fast", "--json", "--scale=4"));
    peak giant = strike_of(&spi_demo_punches[0]);
    assert_near(giant.speed / human.speed, 4, 0.01);
    assert_near(giant.strength, human.strength, 0.01);
}

TEST(hertz_sets_the_number_of_ticks) {
    play(ARGUMENTS("play", "--demo", "--fast", "--json", "--hertz=60"));
    int ticks = count_of(program.output, "\"play_rates\"");
    play(ARGUMENTS("play", "--demo", "--fast", "--json", "--hertz=30"));
    ck_assert_int_eq(count_of(program.output, "\"play_rates\""), (ticks + 1) / 2);
}

static const char *const FILES[] = {MODELS "01_01.bvh", MODELS "01_03.bvh",
                                    MODELS "Boxing_Toes.bvh"};

TEST_EACH(a_real_file_shows_its_limbs_in_80_columns_of_ascii, SPI_COUNT(FILES)) {
    play(ARGUMENTS("play", FILES[_i], "--fast", "--hertz=30"));
    const char *const *parts = ARGUMENTS("\nleft_arm ", "\nright_arm ", "\nleft_leg ",
                                         "\nright_leg ", "\nStrongest strokes", "\nPlay rate ");
    for (; *parts; parts++) {
        ck_assert_msg(strstr(program.output, *parts), "no %s", *parts);
    }
    ck_assert_int_le(longest_line(program.output), 80);
    ck_assert_ptr_null(strpbrk(program.output, "\033\xe2"));
}

TEST(the_default_profile_has_the_speeds_of_als_in_any_unit) {
    spi_clip_setup setup;
    ck_assert(spi_clip_setup_open(&setup, &(spi_clip_setup_source){FILES[0]}, NULL));
    const spi_profile *profile = setup.profile;
    ck_assert_float_gt(profile->meters_per_unit, 0.02f);
    assert_near(profile->locomotion.walk_speed * profile->meters_per_unit, 1.5, 1e-5);
    spi_clip_setup_close(&setup);
}

TEST(a_named_server_gives_what_a_private_one_does) {
    play(ARGUMENTS("play", "--demo", "--fast"));
    char *expected = strdup(program.output);
    server_start(&server, NULL);
    play(ARGUMENTS("play", "--demo", "--fast", "--server", server.address));
    ck_assert(strcmp(program.output, expected) == 0);
    free(expected);
    server_stop(&server);
}

TEST(the_demo_s_footfalls_and_ground_speed_are_shown) {
    play(ARGUMENTS("play", "--demo", "--fast"));
    assert_contains(program.output, "\nright_foot    ====");
    static const char label[] = "\nMeasured ground speed ";
    assert_contains(program.output, label);
    /* Its steps are 55 to 65 cm long, and take 0.55 s. */
    assert_near(strtod(strstr(program.output, label) + strlen(label), NULL), 1.09, 0.1);
    ck_assert_ptr_null(strstr(program.output, "published fix"));
}

TEST(a_scale_adds_the_table_of_slides) {
    play(ARGUMENTS("play", "--demo", "--fast", "--scale=4", "--speed=200", "--hertz=30"));
    assert_contains(program.output, "\nA game moves it at 200 cm/s at scale 4\n");
    ck_assert_int_eq(count_of(program.output, "published fix"), 2);
    ck_assert_int_le(longest_line(program.output), 80);
}

static int run_with_profile(const char *json, const char *const *command) {
    char path[] = "/tmp/sixphase-test-XXXXXX";
    int file = mkstemp(path);
    ck_assert_int_eq(write(file, json, strlen(json)), (ssize_t)strlen(json));
    close(file);
    int status = program_run(
        &program, ARGUMENTS(command[0], command[1], command[2], command[3], "--profile", path));
    unlink(path);
    return status;
}

static const char *const COMMANDS[][4] = {{"play", "--demo", "--fast", "--scale=2"},
                                          {"load", "--characters=4", "--seconds=0.2", "--json"}};
static const char SWORD[] = "{\"regions\": [{\"name\": \"sword\", \"points\": "
                            "[{\"bone\": \"HAND_R\", \"offset\": [80, 0, 0]}]}]}";

TEST(a_profile_chooses_the_regions_and_without_feet_there_is_no_slide) {
    ck_assert_msg(run_with_profile(SWORD, COMMANDS[0]) == 0, "%s", program.errors);
    assert_contains(program.output, "  1  sword ");
    ck_assert_ptr_null(strstr(program.output, "right_arm"));
    assert_contains(program.output, "no slide to compare");
}

static const char PINNED[] =
    "{\"actions\": [{\"context\": \"%s\", \"hits\": [{\"region\": \"left_leg\", "
    "\"open\": 0.1, \"close\": 0.3, \"strength\": 2}]}]}";

static void run_pinning(const char *context, const char *const *command) {
    char json[256];
    (void)snprintf(json, sizeof json, PINNED, context);
    ck_assert_msg(run_with_profile(json, command) == 0, "%s", program.errors);
}

/* The file's first frame is a reference pose, which takes 1/120 s and is no part of the action. */
TEST(pinned_hits_come_in_the_clip_s_first_play) {
    run_pinning("01_01", ARGUMENTS("play", FILES[0], "--fast", "--hertz=10"));
    assert_contains(program.output, "01_01        left_leg    1  0.108 s  0.308 s");
}

TEST(each_play_of_a_keyed_clip_starts_at_the_time_of_its_first_key) {
    spi_clip_setup setup;
    ck_assert(spi_clip_setup_open(&setup, &(spi_clip_setup_source){0}, NULL));
    setup.demo.keyed = true;
    setup.performance.first_time = 0.25;
    spi_schedule schedule;
    ck_assert(spi_schedule_make(&schedule, &setup, 60, 2, NULL));
    ck_assert_uint_eq(schedule.action_count, 2);
    ck_assert_float_eq(schedule.actions[1].position, 0.25f);
    ck_assert_float_eq(schedule.actions[1].loop_length, 0);
    spi_clip_setup_close(&setup);
}

TEST(a_clip_that_loops_is_repeated_as_laps_of_one_montage) {
    run_pinning("walk and punches", ARGUMENTS("play", "--demo", "--fast", "--repeat=2"));
    assert_contains(program.output, "1  0.100 s  0.300 s");
    assert_contains(program.output, "1  8.117 s  8.317 s");
    play(ARGUMENTS("play", "--demo", "--fast", "--json", "--repeat=2"));
    assert_contains(program.output, "\"lap\":1");
    ck_assert_int_eq(count_of(program.output, "\"montage\":\"2\""), 0);
}

TEST(a_play_without_hits_says_why) {
    play(ARGUMENTS("play", "--demo", "--fast", "--repeat=1"));
    assert_contains(program.output, "Add --repeat 2");
    const char *json = "{\"actions\": [{\"context\": \"walk and punches\", \"no_attack\": true}]}";
    ck_assert_int_eq(run_with_profile(json, ARGUMENTS("play", "--demo", "--fast", "--repeat=2")),
                     0);
    assert_contains(program.output, "marks this clip as no attack");
}

TEST(load_counts_the_pinned_hits_of_its_clip) {
    run_pinning("01_01", ARGUMENTS("load", "--motion=/usr/share/assimp/models/BVH/01_01.bvh",
                                   "--characters=2", "--seconds=0.5"));
    assert_contains(program.output, " hit windows");
    ck_assert_ptr_null(strstr(program.output, " 0 hit windows"));
}

TEST(load_takes_a_profile_with_offsets) {
    ck_assert_msg(run_with_profile(SWORD, COMMANDS[1]) == 0, "%s", program.errors);
}

TEST(a_profile_without_regions_gets_the_clip_s_skeleton) {
    ck_assert_int_eq(run_with_profile("{\"locomotion\": {\"walk_speed\": 100}}", COMMANDS[0]), 0);
    assert_contains(program.output, "\nright_arm ");
    assert_contains(program.output, "of 100 cm/s");
}

TEST_EACH(a_bone_that_the_clip_lacks_is_named, SPI_COUNT(COMMANDS)) {
    const char *json = "{\"regions\": [{\"name\": \"a\", \"points\": [{\"bone\": \"tail\"}]}]}";
    ck_assert_int_eq(run_with_profile(json, COMMANDS[_i]), 1);
    assert_contains(program.errors, "\"tail\"");
}

TEST(a_clip_that_the_file_lacks_is_named) {
    ck_assert_int_eq(program_run(&program, ARGUMENTS("play", FILES[0], "--clip=Walk")), 1);
    assert_contains(program.errors, "Walk");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("load", "--clip=Walk")), 2);
}

TEST(a_missing_file_is_named) {
    ck_assert_int_eq(program_run(&program, ARGUMENTS("play", "no\033such.bvh")), 1);
    assert_contains(program.errors, "sixphase play: no?such.bvh");
}

TEST(an_absent_server_is_named) {
    server_start_on_unix_socket(&server, NULL);
    server_stop(&server);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("play", "--demo", "--server", server.address)),
                     1);
    assert_contains(program.errors, server.address);
    ck_assert_str_eq(program.output, "");
}

TEST(the_environment_can_name_the_server) {
    server_start_on_unix_socket(&server, NULL);
    server_stop(&server);
    setenv("SIXPHASE_SERVER", server.address, 1);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("play", "--demo", "--fast")), 1);
    assert_contains(program.errors, server.address);
}

/* Returns while a long clip is playing in real time, and a cycle is open. */
static void start_playing(const char *server_flag, const char *address) {
    program_start(&program, ARGUMENTS("play", FILES[0], "--json", server_flag, address));
    program_await(&program, "STAGE_ONSET");
}

TEST(a_server_that_dies_is_a_failure) {
    server_start(&server, NULL);
    start_playing("--server", server.address);
    server_kill(&server);
    ck_assert_int_eq(program_finish(&program), 1);
    assert_contains(program.errors, "the server was lost");
}

TEST(a_server_that_stalls_is_a_failure) {
    server_start(&server, NULL);
    start_playing("--server", server.address);
    kill(server.pid, SIGSTOP);
    ck_assert_int_eq(program_finish(&program), 1);
    assert_contains(program.errors, "has not answered for 5 s");
    server_kill(&server);
}

TEST(an_interrupt_of_the_whole_group_still_ends_every_cycle) {
    start_playing(NULL, NULL);
    kill(-program.pid, SIGINT);
    ck_assert_int_eq(program_finish(&program), 0);
    ck_assert(strstr(program.output, "END_REASON_CLOSED"));
    assert_every_cycle_ends();
}

TEST(a_reader_that_leaves_ends_the_play_quietly) {
    start_playing(NULL, NULL);
    (void)fclose(program.pipe);
    program.pipe = NULL;
    ck_assert_int_eq(program_finish(&program), 0);
    ck_assert_str_eq(program.errors, "");
}

TEST(a_closed_stdout_is_not_taken_for_a_pipe_or_socket) {
    program.without_output = true;
    ck_assert_int_eq(program_run(&program, ARGUMENTS("play", "--demo", "--fast")), 1);
    assert_contains(program.errors, "cannot write the output: Bad file descriptor");
}
