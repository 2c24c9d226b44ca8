#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "tests/client/sdk/game_loop_path.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

/* The example, built as C and as C++. */
static const char *const BUILDS[] = {TEST_GAME_LOOPS};
enum {
    BUILD_COUNT = sizeof BUILDS / sizeof *BUILDS
};

/* The first window is 0.13 s long, and its hit-stop adds 0.1 s. The third jab has none. */
static const char HITS[] = "0.30 s  jab 1: right_arm's hitbox on\n"
                           "0.38 s  jab 1: it lands, with a hit-stop\n"
                           "0.53 s  jab 1: right_arm's hitbox off\n"
                           "1.30 s  jab 2: right_arm's hitbox on\n"
                           "1.33 s  jab 2: right_arm's hitbox off, cut short\n";

/* Returns the lines that have `word`, until the next call. */
static const char *lines_with(const char *output, const char *word) {
    static char lines[1024];
    size_t size = 0;
    for (const char *end = NULL; (end = strchr(output, '\n')); output = end + 1) {
        const char *found = strstr(output, word);
        if (found && found < end) {
            memcpy(lines + size, output, (size_t)(end + 1 - output));
            size += (size_t)(end + 1 - output);
        }
    }
    lines[size] = '\0';
    return lines;
}

static double number_after(const char *output, const char *label) {
    assert_contains(output, label);
    return strtod(strstr(output, label) + strlen(label), NULL);
}

/* Returns its exit status. */
static int run_game_loop(int build, const test_server *server, char output[1024]) {
    char command[PATH_MAX + sizeof server->address + 16];
    snprintf(command, sizeof command, "'%s' %s 2>&1", BUILDS[build], server->address);
    FILE *pipe = popen(command, "r");
    ck_assert_ptr_nonnull(pipe);
    output[fread(output, 1, 1023, pipe)] = '\0';
    int status = pclose(pipe);
    ck_assert(WIFEXITED(status));
    return WEXITSTATUS(status);
}

/* What comes from the server depends on how soon it answers, but the hits do not. */
TEST_EACH(the_example_switches_its_hitbox_on_time_with_a_server, BUILD_COUNT) {
    test_server server;
    server_start(&server, NULL);
    char output[1024];
    ck_assert_int_eq(run_game_loop(_i, &server, output), 0);
    ck_assert_str_eq(lines_with(output, " jab "), HITS);
    assert_contains(output, "footstep: left_foot\n");
    assert_contains(output, "footstep: right_foot\n");
    server_stop(&server);
}

TEST_EACH(the_example_switches_its_hitbox_once_for_each_hit, BUILD_COUNT) {
    char output[1024];
    ck_assert_int_eq(run_game_loop(_i, &(test_server){0}, output), 0);
    ck_assert_str_eq(lines_with(output, " jab "), HITS);
}

TEST_EACH(the_example_sounds_and_plants_its_feet, BUILD_COUNT) {
    char output[1024];
    ck_assert_int_eq(run_game_loop(_i, &(test_server){0}, output), 0);
    ck_assert_str_eq(lines_with(output, "footstep"), "0.60 s  footstep: right_foot\n"
                                                     "1.17 s  footstep: left_foot\n"
                                                     "1.75 s  footstep: right_foot\n"
                                                     "2.33 s  footstep: left_foot\n"
                                                     "2.92 s  footstep: right_foot\n");
    /* 300 cm/s at scale 3, with a foot that goes back by 70 cm in 0.6 s. */
    ck_assert_double_eq_tol(number_after(output, "at rate "), 300 / (3 * 70 / 0.6), 0.01);
    ck_assert_double_le(number_after(output, "they slid "), 1);
    ck_assert_double_ge(number_after(output, "would have slid "), 20);
}

TEST_EACH(the_example_says_so_and_plays_on_when_there_is_no_server, BUILD_COUNT) {
    test_server server;
    server_start_on_unix_socket(&server, NULL);
    server_stop(&server);
    char output[1024];
    ck_assert_int_eq(run_game_loop(_i, &server, output), 0);
    assert_contains(output, server.address);
    ck_assert_str_eq(lines_with(output, "jab"), HITS);
}
