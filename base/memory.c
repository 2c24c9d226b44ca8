#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *spi_allocate(const spi_allocator *allocator, size_t size) {
    size = size ? size : 1;
    if (allocator && allocator->allocate) {
        return allocator->allocate(allocator->user, size);
    }
    return malloc(size);
}

void *spi_allocate_zeroed(const spi_allocator *allocator, size_t count, size_t size) {
    if (size && count > PTRDIFF_MAX / size) {
        return NULL;
    }
    void *memory = spi_allocate(allocator, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

char *spi_copy_text(const spi_allocator *allocator, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = spi_allocate(allocator, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void spi_release(const spi_allocator *allocator, void *memory) {
    if (!memory) {
        return;
    }
    if (allocator && allocator->release) {
        allocator->release(allocator->user, memory);
    } else {
        free(memory);
    }
}
