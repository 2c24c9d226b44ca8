/* An allocator that counts, and fails on request. */
#ifndef TESTS_SUPPORT_HEAP_H
#define TESTS_SUPPORT_HEAP_H

#include <stdbool.h>

#include "base/memory.h"

typedef struct test_heap {
    size_t fail_at;     /* the allocation that fails, counted from 1; 0 for none */
    size_t most_live;   /* with this many, every allocation fails; 0 for no limit */
    size_t allocations; /* asked for so far */
    size_t bytes;       /* asked for so far */
    size_t live;        /* allocations not yet released */
} test_heap;

spi_allocator heap_allocator(test_heap *heap);

/* Whether the planned failure has happened. */
bool heap_failed(const test_heap *heap);

#endif
