#include "tests/fuzz/connection.h"

#include "tests/support/heap.h"
#include "tests/support/test.h"

static void fail_each_allocation(void *user, const uint8_t *bytes, size_t size) {
    size_t *failures = user;
    for (size_t fail_at = 1;; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        spi_allocator allocator = heap_allocator(&heap);
        bool accepted = converse(bytes, size, &allocator);
        ck_assert_uint_eq(heap.live, 0);
        if (!heap_failed(&heap)) {
            ck_assert(accepted);
            return;
        }
        ++*failures;
    }
}

TEST(a_call_of_any_method_survives_any_allocation_failing_and_leaks_nothing) {
    size_t failures = 0;
    fuzz_connection.make_seeds((seed_sink){fail_each_allocation, &failures});
    ck_assert_uint_gt(failures, 100);
}
