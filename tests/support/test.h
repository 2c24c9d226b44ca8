/* Check tests that register themselves, so that none can be written and then left out.
 * Each runs in a process of its own. CK_RUN_CASE=table_test runs the tests of one file. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <check.h>
#include <string.h>

/* TEST(a_sentence_that_is_true) { ... } */
#define TEST(name) TEST_EACH(name, 1)

/* Runs `count` times, with `_i` counting from 0: once for each row of a table, or each seed. */
#define TEST_EACH(name, count)                                                                     \
    static const TTest *name;                                                                      \
    __attribute__((constructor)) static void name##_register(void) {                               \
        test_register(name, (int)(count));                                                         \
    }                                                                                              \
    START_TEST(name)

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr((text), (part)), "\"%s\" lacks \"%s\"", (text), (part))

#define assert_near(value, wanted, tolerance) ck_assert_double_eq_tol(value, wanted, tolerance)

void test_register(const TTest *test, int count);

#endif
