#include <stdlib.h>

#include "base/memory.h"
#include "tests/client/cli/program.h"
#include "tests/support/certificates.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

#define GAME_TOKEN "secret-for-a-game-0123456789abcdef"
#define TOOLS_TOKEN "secret-for-tools-0123456789abcdef"

static test_program program;
static test_certificates files;
static test_server server;

typedef struct test_path {
    char text[128];
} test_path;

static test_path write_file(const char *name, const char *content) {
    test_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s", files.folder, name);
    FILE *file = fopen(path.text, "w");
    ck_assert(file && fputs(content, file) >= 0 && fclose(file) == 0);
    return path;
}

static void start_protected(const char *names) {
    certificates_make_for(&files, names, 1);
    test_path tokens =
        write_file("tokens", "game arena " GAME_TOKEN "\ntools on-call " TOOLS_TOKEN "\n");
    server_start(&server, ARGUMENTS("--tls-cert", files.certificate_path, "--tls-key",
                                    files.key_path, "--tokens", tokens.text));
    setenv("SIXPHASE_SERVER", server.address, 1);
}

static void finish(void) {
    server_stop(&server);
    certificates_remove(&files);
}

static void assert_run(const char *const *arguments, int status, const char *words) {
    program = (test_program){0};
    int exited = program_run(&program, arguments);
    ck_assert_msg(exited == status, "exit status %d: %s", exited, program.errors);
    assert_contains(program.errors, words);
    ck_assert(!strstr(program.errors, "secret") && !strstr(program.output, "secret"));
}

static const struct {
    const char *const *arguments;
    const char *token;
    const char *other_token;
} clients[] = {
    {ARGUMENTS("sessions"), TOOLS_TOKEN, GAME_TOKEN},
    {ARGUMENTS("play", "--demo", "--fast", "--json"), GAME_TOKEN, TOOLS_TOKEN},
    {ARGUMENTS("load", "--characters=1", "--connections=1", "--seconds=0.2"), GAME_TOKEN,
     TOOLS_TOKEN},
};

TEST_EACH(a_command_needs_the_right_ca_name_and_token_and_says_which_is_wrong, SPI_COUNT(clients)) {
    const char *const *arguments = clients[_i].arguments;
    start_protected("DNS:phases.test");
    setenv("SIXPHASE_TOKEN", clients[_i].token, 1);
    assert_run(arguments, 1, "want TLS?");

    test_certificates other;
    certificates_make(&other);
    setenv("SIXPHASE_CA", other.ca_path, 1);
    assert_run(arguments, 1, "the server's certificate is not trusted");
    certificates_remove(&other);

    setenv("SIXPHASE_CA", files.ca_path, 1);
    assert_run(arguments, 1, "the server's certificate is not for \"127.0.0.1\"");

    setenv("SIXPHASE_SERVER_NAME", "phases.test", 1);
    assert_run(arguments, 0, "");

    const char *wrong_tokens[] = {"", "secret-that-nobody-gave-out", clients[_i].other_token};
    for (size_t i = 0; i < SPI_COUNT(wrong_tokens); i++) {
        setenv("SIXPHASE_TOKEN", wrong_tokens[i], 1);
        assert_run(arguments, 1, "token");
    }
    finish();
}

TEST_EACH(tls_against_a_plain_server_says_so, SPI_COUNT(clients)) {
    certificates_make(&files);
    server_start(&server, NULL);
    setenv("SIXPHASE_SERVER", server.address, 1);
    setenv("SIXPHASE_CA", files.ca_path, 1);
    assert_run(clients[_i].arguments, 1, "was sixphased started with --tls-cert?");
    finish();
}

TEST(options_win_over_variables_and_a_token_file_may_end_its_line) {
    start_protected(TEST_LOOPBACK_NAMES);
    setenv("SIXPHASE_TOKEN", GAME_TOKEN, 1);
    setenv("SIXPHASE_CA", files.key_path, 1);
    setenv("SIXPHASE_SERVER_NAME", "other.test", 1);
    test_path token = write_file("token", TOOLS_TOKEN "\r\n");
    assert_run(ARGUMENTS("sessions", "--ca", files.ca_path, "--server-name", "localhost",
                         "--token-file", token.text),
               0, "");
    finish();
}

TEST(mistakes_are_named_before_anything_connects_and_show_no_secret) {
    start_protected(TEST_LOOPBACK_NAMES);
    test_path two = write_file("two", "tools on-call " TOOLS_TOKEN "\n");
    test_path empty = write_file("empty", "\n");
    assert_run(ARGUMENTS("sessions", "--token-file", two.text), 1, "one token and nothing else");
    assert_run(ARGUMENTS("sessions", "--token-file", empty.text), 1, "one token and nothing else");
    assert_run(ARGUMENTS("sessions", "--token-file", TOOLS_TOKEN), 1,
               "cannot read the token file: No such file");
    assert_run(ARGUMENTS("sessions", "--ca", files.folder), 1, "Is a directory");
    assert_run(ARGUMENTS("sessions", "--ca", files.key_path), 1, "holds no PEM certificate");
    assert_run(ARGUMENTS("sessions", "--server", "unix,:1"), 2, "one address, not a list");
    assert_run(ARGUMENTS("load", "--server", "nowhere,"), 2, "--server: ");
    setenv("SIXPHASE_TLS", "maybe", 1);
    assert_run(ARGUMENTS("sessions"), 2, "SIXPHASE_TLS must be 1, true, 0 or false");
    finish();
}

TEST(with_no_server_the_variables_are_ignored_and_the_options_refused) {
    unsetenv("SIXPHASE_SERVER");
    setenv("SIXPHASE_TLS", "1", 1);
    setenv("SIXPHASE_TOKEN", GAME_TOKEN, 1);
    assert_run(ARGUMENTS("play", "--demo", "--fast", "--json"), 0, "");
    assert_run(ARGUMENTS("play", "--demo", "--tls"), 2, "give --server");
    assert_run(ARGUMENTS("replay", "a.sixrec", "--tls"), 2, "give --server");
}
