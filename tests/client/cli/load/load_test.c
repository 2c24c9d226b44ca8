#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/client/cli/program.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

static test_program program;
static test_server server;

static double reported(const char *field) {
    json_t *report = json_loads(program.output, 0, NULL);
    json_t *value = json_object_get(report, field);
    ck_assert_msg(value, "no %s in %s%s", field, program.output, program.errors);
    double number = json_is_true(value) ? 1 : json_number_value(value);
    json_decref(report);
    return number;
}

static void load(const char *const *arguments) {
    ck_assert_msg(program_run(&program, arguments) == 0, "%s", program.errors);
}

static void await_progress(void) {
    char byte = 0;
    while (pread(fileno(program.error_file), &byte, 1, 0) == 0) {
        usleep(10000);
    }
}

static void start_long_run(void) {
    server_start(&server, NULL);
    program_start(&program, ARGUMENTS("load", "--server", server.address, "--characters", "4",
                                      "--hertz", "10", "--seconds", "600", "--json"));
    await_progress();
}

TEST(every_tick_of_an_odd_number_of_characters_is_answered_by_a_private_server) {
    unsetenv("SIXPHASE_SERVER");
    load(ARGUMENTS("load", "--characters", "21", "--connections", "3", "--hertz", "30", "--seconds",
                   "0.5", "--json"));
    ck_assert_double_eq(reported("ticks_sent"), 45);
    ck_assert_double_eq(reported("ticks_answered"), 45);
    ck_assert_double_gt(reported("responses"), 21);
    ck_assert_double_eq(reported("ticks_lost") + reported("refusals") + reported("mismatches"), 0);
}

TEST(a_private_server_ignores_the_settings_of_an_operators_own) {
    unsetenv("SIXPHASE_SERVER");
    setenv("SIXPHASED_TOKENS", "/no/such/file", 1);
    load(ARGUMENTS("load", "--characters", "2", "--seconds", "0.1"));
}

TEST(the_private_server_and_its_files_do_not_outlive_a_kill) {
    unsetenv("SIXPHASE_SERVER");
    program_start(&program, ARGUMENTS("load", "--characters", "2", "--seconds", "600"));
    await_progress();
    kill(-program.pid, SIGKILL);
    ck_assert_int_eq(program_finish(&program), 128 + SIGKILL);
}

TEST(no_more_connections_are_made_than_there_are_characters) {
    server_start(&server, NULL);
    setenv("SIXPHASE_SERVER", server.address, 1);
    load(ARGUMENTS("load", "--characters", "2", "--connections", "8", "--seconds", "0.1",
                   "--motion", "/usr/share/assimp/models/BVH/01_01.bvh"));
    assert_contains(program.output, "2 characters on 2 connections at 60 Hz");
    assert_contains(program.output, "12 sent, 12 answered, 0 lost");
    server_stop(&server);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("load")), 1);
    assert_contains(program.errors, server.address);
    ck_assert_str_eq(program.output, "");
}

TEST(each_tick_of_a_split_frame_is_counted) {
    server_start(&server, NULL);
    load(ARGUMENTS("load", "--server", server.address, "--characters", "1500", "--connections", "1",
                   "--hertz", "10", "--seconds", "0.2", "--json"));
    ck_assert_double_eq(reported("ticks_sent"), 4);
    ck_assert_double_eq(reported("ticks_answered"), 4);
    server_stop(&server);
}

TEST(a_server_that_dies_loses_every_tick_that_was_to_come) {
    start_long_run();
    server_kill(&server);
    ck_assert_int_eq(program_finish(&program), 1);
    assert_contains(program.errors, "a connection was lost");
    ck_assert_double_eq(reported("disconnects"), 4);
    ck_assert_double_eq(reported("ticks_answered") + reported("ticks_lost"), 4 * 10 * 600);
    ck_assert_double_eq(reported("mismatches"), 0);
}

TEST(an_interrupt_reports_what_has_run) {
    start_long_run();
    kill(program.pid, SIGTERM);
    ck_assert_msg(program_finish(&program) == 0, "%s", program.errors);
    ck_assert_double_eq(reported("interrupted"), 1);
    ck_assert_double_ge(reported("ticks_answered"), 40);
    ck_assert_double_eq(reported("ticks_answered"), reported("ticks_sent"));
    server_stop(&server);
}

TEST(too_many_connections_name_the_limit_on_files) {
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){100, 200}), 0);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("load", "--connections", "500")), 1);
    assert_contains(program.errors, "the limit is 200; raise it with ulimit -n");
}
