#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "tests/client/examples/duel_path.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

static char output[4096];

/* Returns its exit status. */
static int run_duel(const char *address, const char *flags) {
    char command[sizeof TEST_DUEL + 256];
    snprintf(command, sizeof command, "'%s' '%s' %s 2>&1", TEST_DUEL, address, flags);
    FILE *pipe = popen(command, "r");
    ck_assert_ptr_nonnull(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    int status = pclose(pipe);
    ck_assert(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void fight(const char *flags) {
    test_server server;
    server_start(&server, NULL);
    ck_assert_msg(run_duel(server.address, flags) == 0, "%s", output);
    server_stop(&server);
}

static int parries_with_responses(void) {
    const char *label = "With responses: ";
    assert_contains(output, label);
    return (int)strtol(strstr(output, label) + strlen(label), NULL, 10);
}

TEST(each_learned_attack_that_is_no_feint_lands_one_blow) {
    fight("");
    assert_contains(output, "thrust   1.0  first play  no blow     no blow\n");
    assert_contains(output, "slash    1.0  first play  no blow     no blow\n");
    assert_contains(output, "cleave   1.0  first play  no blow     no blow\n");
    assert_contains(output, " of 11 parried\n");
}

TEST(forecasts_parry_every_blow) {
    fight("");
    assert_contains(output, "With forecasts: 11 of 11 parried\n");
    ck_assert_int_eq(parries_with_responses(), 5);
}

TEST(the_defender_honours_withdrawals_and_replacements) {
    fight("");
    assert_contains(output, "cleave   1.0  feint       not fooled ");
    assert_contains(output, "slash    0.8  feint       not fooled ");
    assert_contains(output, "slash    1.0  hit-stop    parried ");
    assert_contains(output, "cleave   1.1  hit-stop    parried ");
}

TEST(a_long_delay_makes_forecasts_and_withdrawals_come_too_late) {
    fight("--delay 300");
    assert_contains(output, "The round trip takes 300 ms.");
    /* It lands after 346 ms, and the guard needs 150 ms more than the news. */
    assert_contains(output, "thrust   1.3              hit ");
    assert_contains(output, "slash    0.8  feint       fooled ");
    assert_contains(output, "With forecasts: 6 of 11 parried\n");
    ck_assert_int_eq(parries_with_responses(), 3);
}

TEST(the_duel_says_so_when_there_is_no_server) {
    test_server server;
    server_start_on_unix_socket(&server, NULL);
    server_stop(&server);
    ck_assert_int_eq(run_duel(server.address, ""), 1);
    assert_contains(output, server.address);
}

static const char *const BAD_FLAGS[] = {
    "--delay", "--delay ''", "--delay 5x", "--delay -1", "--delay 1001", "--slow", "extra",
};

TEST_EACH(the_duel_refuses_bad_flags, sizeof BAD_FLAGS / sizeof *BAD_FLAGS) {
    ck_assert_int_eq(run_duel("unix:/nonexistent", BAD_FLAGS[_i]), 2);
    assert_contains(output, "usage: duel [--delay MILLISECONDS] [ADDRESS]\n");
}
