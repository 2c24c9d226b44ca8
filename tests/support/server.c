#include "tests/support/server.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tests/support/test.h"

enum {
    MAX_ARGUMENTS = 32,
    EXIT_NOT_RUN = 127,
};

static const char listening[] = "listening address=";

/* `address` may be NULL. The log is a file, since a pipe that nobody reads would stall it. */
static void spawn(test_server *server, const char *address, const char *const *flags) {
    const char *program = getenv("TEST_SIXPHASED");
    ck_assert_msg(program, "TEST_SIXPHASED must name the server program");
    const char *arguments[MAX_ARGUMENTS] = {program};
    size_t count = 1;
    if (address) {
        arguments[count++] = "--listen";
        arguments[count++] = address;
    }
    for (; flags && *flags; flags++) {
        ck_assert_uint_lt(count, MAX_ARGUMENTS - 1);
        arguments[count++] = *flags;
    }

    server->log_file = memfd_create("sixphased.log", MFD_CLOEXEC);
    ck_assert_int_ge(server->log_file, 0);
    pid_t test = getpid();
    server->pid = fork();
    ck_assert_int_ge(server->pid, 0);
    if (server->pid == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == test && program) {
            dup2(server->log_file, STDOUT_FILENO);
            dup2(server->log_file, STDERR_FILENO);
            execv(program, (char *const *)arguments);
            perror(program);
        }
        _exit(EXIT_NOT_RUN);
    }
}

static void read_log(test_server *server) {
    ssize_t size = pread(server->log_file, server->log, sizeof server->log - 1, 0);
    ck_assert_int_ge(size, 0);
    server->log[size] = '\0';
}

static bool find_address(test_server *server) {
    const char *line = strstr(server->log, listening);
    if (!line || !strchr(line, '\n')) {
        return false;
    }
    const char *address = line + strlen(listening);
    snprintf(server->address, sizeof server->address, "%.*s", (int)strcspn(address, "\n"), address);
    return true;
}

void server_await_log(test_server *server, const char *words) {
    bool gone = false;
    for (read_log(server); !strstr(server->log, words); read_log(server)) {
        ck_assert_msg(!gone, "sixphased ended before it said \"%s\":\n%.3000s", words, server->log);
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
        siginfo_t end = {0};
        gone =
            waitid(P_PID, (id_t)server->pid, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid;
    }
}

static void wait_until_listening(test_server *server) {
    while (!find_address(server)) {
        server_await_log(server, listening);
    }
}

static void socket_path(const test_server *server, const char *prefix, char *path, size_t size) {
    snprintf(path, size, "%s%s/socket", prefix, server->folder);
}

/* The exit status, or 128 plus the signal that ended it, as a shell has it. */
static int wait_for_exit(test_server *server) {
    int status = 0;
    ck_assert_int_eq(waitpid(server->pid, &status, 0), server->pid);
    read_log(server);
    close(server->log_file);
    server->pid = 0;
    if (server->folder[0]) {
        char path[sizeof server->address];
        socket_path(server, "", path, sizeof path);
        unlink(path);
        rmdir(server->folder);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void server_signal(const test_server *server, int signal_number) {
    ck_assert_msg(server->pid > 0, "sixphased is not running");
    ck_assert_int_eq(kill(server->pid, signal_number), 0);
}

void server_await_exit(test_server *server) {
    int status = wait_for_exit(server);
    ck_assert_msg(status == 0, "sixphased exited with %d:\n%.3000s", status, server->log);
}

void server_start(test_server *server, const char *const *flags) {
    *server = (test_server){0};
    spawn(server, "127.0.0.1:0", flags);
    wait_until_listening(server);
}

void server_start_on_unix_socket(test_server *server, const char *const *flags) {
    *server = (test_server){.folder = "/tmp/sixphase-test-XXXXXX"};
    ck_assert_ptr_nonnull(mkdtemp(server->folder));
    char address[sizeof server->address];
    socket_path(server, "unix:", address, sizeof address);
    spawn(server, address, flags);
    wait_until_listening(server);
}

void server_stop(test_server *server) {
    server_stop_with(server, SIGINT);
}

void server_stop_with(test_server *server, int signal_number) {
    server_signal(server, signal_number);
    server_await_exit(server);
}

void server_kill(test_server *server) {
    server_signal(server, SIGKILL);
    int status = wait_for_exit(server);
    ck_assert_msg(status == 128 + SIGKILL, "sixphased had exited with %d:\n%.3000s", status,
                  server->log);
}

int server_run(test_server *server, const char *const *flags) {
    *server = (test_server){0};
    spawn(server, NULL, flags);
    return wait_for_exit(server);
}
