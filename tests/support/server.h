/* The real sixphased, from $TEST_SIXPHASED, as a child of the test. It dies with the test, and
 * whatever goes wrong here fails the test and shows the server's log. */
#ifndef TESTS_SUPPORT_SERVER_H
#define TESTS_SUPPORT_SERVER_H

#include <sys/types.h>

typedef struct test_server {
    char address[128]; /* where it listens, as a client names it; kept after it is gone */
    char log[8192];    /* the start of its output: filled once it listens, and once it is gone */
    pid_t pid;
    int log_file;
    char folder[64]; /* of its socket file, or empty */
} test_server;

/* Each returns once the server listens: on a free loopback port, or on a private unix socket.
 * `flags` is NULL or ends with NULL. */
void server_start(test_server *server, const char *const *flags);
void server_start_on_unix_socket(test_server *server, const char *const *flags);

/* Stops it at once with SIGINT, or sends the given signal, and asserts that it exits with 0, so
 * that what its sanitizers found fails the test. */
void server_stop(test_server *server);
void server_stop_with(test_server *server, int signal_number);

/* The two halves of that: sends a signal; waits for the exit, and asserts that it is 0. */
void server_signal(const test_server *server, int signal_number);
void server_await_exit(test_server *server);

/* Waits until `log` holds these words. */
void server_await_log(test_server *server, const char *words);

/* Ends it as a crash would. */
void server_kill(test_server *server);

/* Runs it with just these flags, with which it must end by itself, and returns its exit status. */
int server_run(test_server *server, const char *const *flags);

#endif
