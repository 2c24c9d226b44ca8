#include <limits.h>
#include <stdio.h>
#include <sys/wait.h>

#include "tests/client/sdk/game_loop_path.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

/* The example, built as C and as C++. */
static const char *const BUILDS[] = {TEST_GAME_LOOPS};
enum {
    BUILD_COUNT = sizeof BUILDS / sizeof *BUILDS
};

static const char OUTPUT[] = "jab: right_arm is fastest at 0.45 s, so open the hit window\n"
                             "walk: play it at rate 0.67\n";

/* Returns its exit status. */
static int run_game_loop(int build, const test_server *server, char output[static 1024]) {
    char command[PATH_MAX + sizeof server->address + 16];
    snprintf(command, sizeof command, "'%s' %s 2>&1", BUILDS[build], server->address);
    FILE *pipe = popen(command, "r");
    ck_assert_ptr_nonnull(pipe);
    output[fread(output, 1, 1023, pipe)] = '\0';
    int status = pclose(pipe);
    ck_assert(WIFEXITED(status));
    return WEXITSTATUS(status);
}

TEST_EACH(the_example_finds_its_punch_and_its_rate, BUILD_COUNT) {
    test_server server;
    server_start(&server, NULL);
    char output[1024];
    ck_assert_int_eq(run_game_loop(_i, &server, output), 0);
    ck_assert_str_eq(output, OUTPUT);
    server_stop(&server);
}

TEST_EACH(the_example_needs_no_server, BUILD_COUNT) {
    char output[1024];
    ck_assert_int_eq(run_game_loop(_i, &(test_server){0}, output), 0);
    ck_assert_str_eq(output, OUTPUT);
}

TEST_EACH(the_example_says_so_when_there_is_no_server, BUILD_COUNT) {
    test_server server;
    server_start_on_unix_socket(&server, NULL);
    server_stop(&server);
    char output[1024];
    ck_assert_int_eq(run_game_loop(_i, &server, output), 1);
    assert_contains(output, server.address);
}
