#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/server/ops/operator.h"
#include "tests/support/test.h"

static const struct {
    const char *flags[3];
    const char *words;
} failures[] = {
    {{"--record=/dev/null/recordings"}, "cannot record in"},
    {{"--tokens=/dev/null"}, "cannot use the tokens in /dev/null: it is not a regular file"},
    {{"--tls-cert=/dev/null/cert.pem", "--tls-key=/dev/null/key.pem"}, "/dev/null/cert.pem"},
    {{"--http-listen=unix:/dev/null/http"}, "cannot listen on unix:/dev/null/http"},
};

TEST_EACH(a_start_that_fails_names_the_cause_and_never_listens, SPI_COUNT(failures)) {
    test_server server;
    const char *const *flags = failures[_i].flags;
    ck_assert_int_eq(server_run(&server, FLAGS("--listen=127.0.0.1:0", flags[0], flags[1])), 1);
    assert_contains(server.log, "level=error event=failed");
    assert_contains(server.log, failures[_i].words);
    ck_assert_ptr_null(strstr(server.log, "address="));
}

/* A flag whose value is a socket file in a new folder. */
typedef struct socket_flag {
    char folder[32];
    char text[80];
} socket_flag;

static socket_flag make_http_flag(void) {
    socket_flag flag = {.folder = "/tmp/sixphase-start-XXXXXX"};
    ck_assert_ptr_nonnull(mkdtemp(flag.folder));
    snprintf(flag.text, sizeof flag.text, "--http-listen=unix:%s/http", flag.folder);
    return flag;
}

TEST(a_start_that_fails_halfway_leaves_no_socket_file) {
    socket_flag http = make_http_flag();
    test_server server;
    ck_assert_int_eq(server_run(&server, FLAGS(http.text, "--listen=unix:/dev/null/grpc")), 1);
    assert_contains(server.log, "unix:/dev/null/grpc");
    ck_assert_int_eq(rmdir(http.folder), 0);
}

TEST(a_second_server_leaves_the_firsts_socket_file_and_the_first_removes_it) {
    socket_flag http = make_http_flag();
    test_server first;
    test_server second;
    server_start(&first, FLAGS(http.text));
    ck_assert_int_eq(server_run(&second, FLAGS(http.text, "--listen=127.0.0.1:0")), 1);
    assert_contains(second.log, "already in use");
    ck_assert_int_eq(access(strchr(http.text, '/'), F_OK), 0);
    server_stop_with(&first, SIGTERM);
    ck_assert_int_eq(rmdir(http.folder), 0);
}
