/* The real sixphase, from $TEST_SIXPHASE, as a child of the test. */
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Start with a zeroed one, which is too large for the stack. */
typedef struct test_program {
    const char *output_path; /* optional: a file to be its stdout */
    bool without_output;     /* optional: its stdout is closed */
    char folder[32];         /* its TMPDIR */
    pid_t pid;               /* also its process group */
    FILE *pipe;              /* its stdout; a test may close it and set NULL */
    FILE *error_file;
    char output[1 << 21];
    char errors[1 << 14];
} test_program;

void program_start(test_program *program, const char *const *arguments);

/* Reads its output until that holds `part`. */
void program_await(test_program *program, const char *part);

/* Returns its exit status, and asserts that it left no file. If a signal ended it, returns 128 and
 * that number once all its descendants have ended too. */
int program_finish(test_program *program);

int program_run(test_program *program, const char *const *arguments);

#endif
