/* How these programs fail. */
#ifndef TESTS_WINDOWS_REQUIRE_H
#define TESTS_WINDOWS_REQUIRE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool holds, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "%s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

#endif
