#include "tests/client/cli/program.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "tests/support/test.h"

static _Noreturn void become_program(const test_program *program, int output,
                                     const char *const *arguments) {
    char *line[16] = {getenv("TEST_SIXPHASE")};
    for (size_t i = 0; arguments[i] && i + 2 < SPI_COUNT(line); i++) {
        line[i + 1] = (char *)arguments[i];
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    (void)signal(SIGINT, SIG_DFL);
    setenv("TMPDIR", program->folder, 1);
    setenv("LC_ALL", "C", 1);
    dup2(program->output_path ? open(program->output_path, O_WRONLY) : output, STDOUT_FILENO);
    dup2(fileno(program->error_file), STDERR_FILENO);
    if (program->without_output) {
        close(STDOUT_FILENO);
    }
    if (line[0]) {
        execv(line[0], line);
    }
    _exit(127);
}

void program_start(test_program *program, const char *const *arguments) {
    program->output[0] = '\0';
    (void)snprintf(program->folder, sizeof program->folder, "/tmp/sixphase-test-XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(program->folder));
    program->error_file = tmpfile();
    ck_assert_ptr_nonnull(program->error_file);
    /* What it orphans becomes our child, so that we can wait for that too. */
    ck_assert_int_eq(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);

    int ends[2];
    ck_assert_int_eq(pipe2(ends, O_CLOEXEC), 0);
    program->pid = fork();
    ck_assert_int_ge(program->pid, 0);
    if (program->pid == 0) {
        become_program(program, ends[1], arguments);
    }
    close(ends[1]);
    program->pipe = fdopen(ends[0], "r");
}

void program_await(test_program *program, const char *part) {
    while (!strstr(program->output, part)) {
        size_t size = strlen(program->output);
        ck_assert_msg(
            fgets(program->output + size, (int)(sizeof program->output - size), program->pipe),
            "the output ended without \"%s\"", part);
    }
}

static void read_rest(FILE *file, char *text, size_t capacity) {
    size_t size = strlen(text);
    size += fread(text + size, 1, capacity - size - 1, file);
    text[size] = '\0';
    ck_assert(feof(file));
    (void)fclose(file);
}

int program_finish(test_program *program) {
    if (program->pipe) {
        read_rest(program->pipe, program->output, sizeof program->output);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(program->pid, &status, 0), program->pid);
    while (WIFSIGNALED(status) && wait(NULL) > 0) {
    }
    program->errors[0] = '\0';
    rewind(program->error_file);
    read_rest(program->error_file, program->errors, sizeof program->errors);
    ck_assert_msg(!strstr(program->errors, "Sanitizer") &&
                      !strstr(program->errors, "runtime error"),
                  "%.2000s", program->errors);
    ck_assert_msg(rmdir(program->folder) == 0, "files were left in %s", program->folder);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int program_run(test_program *program, const char *const *arguments) {
    program_start(program, arguments);
    return program_finish(program);
}
