/* Every target in one libFuzzer program. libFuzzer leaves flags with two dashes to us:
 *
 *     fuzzer --list                    prints the targets' names
 *     fuzzer --target=NAME --seed=DIR  writes that target's seeds into a folder
 *     fuzzer --target=NAME ...         fuzzes, or runs the given files */
#include <limits.h>
#include <string.h>

#include "tests/fuzz/require.h"
#include "tests/fuzz/target.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const fuzz_target *target;

typedef struct seed_folder {
    const char *path;
    int count;
} seed_folder;

static void write_seed(void *user, const uint8_t *bytes, size_t size) {
    seed_folder *folder = user;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/seed-%d", folder->path, ++folder->count);
    FILE *file = fopen(path, "wbe");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

/* What follows `prefix` in the first argument that begins with it, or NULL. */
static const char *flag(int argc, char **argv, const char *prefix) {
    for (int i = 1; i < argc; i++) {
        if (strncmp(argv[i], prefix, strlen(prefix)) == 0) {
            return argv[i] + strlen(prefix);
        }
    }
    return NULL;
}

static void list_targets(FILE *stream) {
    for (size_t i = 0; i < FUZZ_TARGET_COUNT; i++) {
        fprintf(stream, "%s\n", fuzz_targets[i]->name);
    }
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    if (flag(*argc, *argv, "--list")) {
        list_targets(stdout);
        exit(EXIT_SUCCESS);
    }
    const char *name = flag(*argc, *argv, "--target=");
    for (size_t i = 0; name && i < FUZZ_TARGET_COUNT; i++) {
        if (strcmp(fuzz_targets[i]->name, name) == 0) {
            target = fuzz_targets[i];
        }
    }
    if (!target) {
        fputs("fuzzer: the target must be one of these:\n", stderr);
        list_targets(stderr);
        exit(2);
    }
    seed_folder folder = {flag(*argc, *argv, "--seed=")};
    if (folder.path) {
        target->make_seeds((seed_sink){write_seed, &folder});
        exit(EXIT_SUCCESS);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target->run(bytes, size);
    return 0;
}
