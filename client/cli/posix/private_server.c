#include "client/cli/tools/private_server.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define SERVER_NAME "sixphased"
#define SCHEME "unix:"

enum {
    FOLDER_SIZE = 96, /* so that the socket's path fits in a sockaddr_un */
    START_MILLISECONDS = 20000,
};

static bool make_folder(char folder[FOLDER_SIZE], spi_error *error) {
    static const char name[] = "/sixphase-XXXXXX";
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent || strlen(parent) + sizeof name > FOLDER_SIZE) {
        parent = "/tmp";
    }
    (void)snprintf(folder, FOLDER_SIZE, "%s%s", parent, name);
    return mkdtemp(folder) ||
           spi_fail(error, "cannot make a folder in %s: %s", parent, strerror(errno));
}

/* The settings of an operator's own server, such as its tokens, are not meant for this one. */
static void drop_server_settings(void) {
    static const char prefix[] = "SIXPHASED_";
    char **kept = environ;
    for (char **entry = environ; *entry; entry++) {
        if (strncmp(*entry, prefix, sizeof prefix - 1) != 0) {
            *kept++ = *entry;
        }
    }
    *kept = NULL;
}

static _Noreturn void become_server(const char *address) {
    drop_server_settings();
    char *const arguments[] = {SERVER_NAME, "--listen", (char *)address, NULL};
    char path[PATH_MAX + sizeof SERVER_NAME] = "";
    char *slash = readlink("/proc/self/exe", path, PATH_MAX - 1) > 0 ? strrchr(path, '/') : NULL;
    if (slash) {
        memcpy(slash + 1, SERVER_NAME, sizeof SERVER_NAME);
        execv(path, arguments);
    }
    execvp(SERVER_NAME, arguments);
    dprintf(STDERR_FILENO, "no " SERVER_NAME " runs from beside sixphase or from PATH (%s)",
            strerror(errno));
    _exit(1);
}

static _Noreturn void become_keeper(const char *folder, const char *address, int lifeline,
                                    int log) {
    /* Out of the terminal's reach, so that after Ctrl-C the server can still end our cycles. */
    setsid();
    (void)signal(SIGTERM, SIG_IGN);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nothing, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    close(log);

    pid_t keeper = getpid();
    pid_t server = fork();
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != keeper) {
            _exit(1);
        }
        (void)signal(SIGTERM, SIG_DFL);
        become_server(address);
    }
    /* From here on the log ends when the server does. */
    dup2(nothing, STDERR_FILENO);

    char byte = 0;
    while (read(lifeline, &byte, 1) < 0 && errno == EINTR) {
    }
    if (server > 0) {
        /* Its only world has left, so there is nothing to drain, and it may be stuck. */
        kill(server, SIGKILL);
        waitpid(server, NULL, 0);
    }
    unlink(address + strlen(SCHEME));
    rmdir(folder);
    _exit(0);
}

static bool start_keeper(spi_private_server *server, const char *folder, spi_error *error) {
    int lifeline[2] = {-1, -1};
    int log[2] = {-1, -1};
    /* We soon stop reading the log, and the server must not block when it fills. */
    bool piped = pipe2(lifeline, O_CLOEXEC) == 0 && pipe2(log, O_CLOEXEC | O_NONBLOCK) == 0;
    pid_t keeper = piped ? fork() : -1;
    if (keeper == 0) {
        close(lifeline[1]);
        become_keeper(folder, server->address, lifeline[0], log[1]);
    }
    if (keeper < 0) {
        spi_fail(error, "%s", strerror(errno));
        close(lifeline[1]);
        close(log[0]);
        rmdir(folder);
    } else {
        server->keeper = keeper;
        server->lifeline = lifeline[1];
        server->log = log[0];
    }
    close(lifeline[0]);
    close(log[1]);
    return keeper > 0;
}

static bool await_listening(const spi_private_server *server, spi_error *error) {
    char said[2048] = "";
    size_t size = 0;
    while (!strstr(said, "listening address=")) {
        struct pollfd log = {.fd = server->log, .events = POLLIN};
        if (poll(&log, 1, START_MILLISECONDS) == 0) {
            return spi_fail(error, SERVER_NAME " did not listen within %d s",
                            START_MILLISECONDS / 1000);
        }
        ssize_t count = read(server->log, said + size, sizeof said - size - 1);
        if (count > 0) {
            size += (size_t)count;
        } else if (count == 0 || errno != EAGAIN) {
            return size ? spi_fail(error, "%.*s", (int)strcspn(said, "\n"), said)
                        : spi_fail(error, SERVER_NAME " ended without a word");
        }
    }
    return true;
}

bool spi_private_server_start(spi_private_server *server, spi_error *error) {
    *server = (spi_private_server){0};
    char folder[FOLDER_SIZE];
    if (make_folder(folder, error)) {
        (void)snprintf(server->address, sizeof server->address, SCHEME "%s/socket", folder);
        if (start_keeper(server, folder, error) && await_listening(server, error)) {
            return true;
        }
    }
    spi_private_server_stop(server);
    spi_error_locate(error, "cannot start a private server");
    return false;
}

void spi_private_server_stop(spi_private_server *server) {
    if (!server->keeper) {
        return;
    }
    close(server->lifeline);
    while (waitpid(server->keeper, NULL, 0) < 0 && errno == EINTR) {
    }
    close(server->log);
    server->keeper = 0;
}
