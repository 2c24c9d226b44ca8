#include "tests/support/heap.h"

#include <stdlib.h>

static void *allocate(void *user, size_t size) {
    test_heap *heap = user;
    if (++heap->allocations == heap->fail_at ||
        (heap->most_live && heap->live >= heap->most_live)) {
        return NULL;
    }
    heap->bytes += size;
    heap->live++;
    return malloc(size);
}

static void release(void *user, void *memory) {
    test_heap *heap = user;
    heap->live--;
    free(memory);
}

spi_allocator heap_allocator(test_heap *heap) {
    return (spi_allocator){allocate, release, heap};
}

bool heap_failed(const test_heap *heap) {
    return heap->fail_at != 0 && heap->allocations >= heap->fail_at;
}
