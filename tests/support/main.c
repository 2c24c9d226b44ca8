#include <stdio.h>
#include <stdlib.h>

#include "tests/support/test.h"

enum {
    MAX_FILES = 64,
    TIMEOUT_SECONDS = 120 /* catches a hang; it is no speed target */
};

/* Each source file is one Check case, named after it. */
static struct {
    const char *path;
    char name[64];
    TCase *tests;
} files[MAX_FILES];
static size_t file_count;

static TCase *case_for(const char *path) {
    for (size_t i = 0; i < file_count; i++) {
        if (strcmp(files[i].path, path) == 0) {
            return files[i].tests;
        }
    }
    if (file_count == MAX_FILES) {
        abort();
    }
    size_t i = file_count++;
    const char *name = basename(path);
    snprintf(files[i].name, sizeof files[i].name, "%.*s", (int)strcspn(name, "."), name);
    files[i].path = path;
    files[i].tests = tcase_create(files[i].name);
    tcase_set_timeout(files[i].tests, TIMEOUT_SECONDS);
    return files[i].tests;
}

void test_register(const TTest *test, int count) {
    tcase_add_loop_test(case_for(test->file), test, 0, count);
}

int main(int argc, char **argv) {
    Suite *suite = suite_create(argc > 0 ? basename(argv[0]) : "tests");
    for (size_t i = 0; i < file_count; i++) {
        suite_add_tcase(suite, files[i].tests);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
