/* An assertion that needs no test runner and, unlike Check's, costs nothing while it holds. */
#ifndef TESTS_FUZZ_REQUIRE_H
#define TESTS_FUZZ_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) ((condition) ? (void)0 : FAIL(#condition))
#define FAIL(rule)                                                                                 \
    (fprintf(stderr, "%s:%d: this must hold: %s\n", __FILE__, __LINE__, rule), abort())

#endif
