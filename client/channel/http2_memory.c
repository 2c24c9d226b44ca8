#include "client/channel/http2_memory.h"

#include <string.h>

/* Comes before each block: nghttp2 reallocates without saying how much to copy. */
typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(size_t size, void *allocator) {
    if (size > SIZE_MAX - sizeof(block_header)) {
        return NULL;
    }
    block_header *header = spi_allocate(allocator, sizeof *header + size);
    if (!header) {
        return NULL;
    }
    header->size = size;
    return header + 1;
}

static void release(void *block, void *allocator) {
    if (block) {
        spi_release(allocator, (block_header *)block - 1);
    }
}

static void *allocate_zeroed(size_t count, size_t size, void *allocator) {
    void *block = size == 0 || count <= SIZE_MAX / size ? allocate(count * size, allocator) : NULL;
    return block ? memset(block, 0, count * size) : NULL;
}

static void *reallocate(void *block, size_t size, void *allocator) {
    void *moved = allocate(size, allocator);
    if (moved && block) {
        size_t old_size = ((block_header *)block - 1)->size;
        memcpy(moved, block, old_size < size ? old_size : size);
        release(block, allocator);
    }
    return moved;
}

nghttp2_mem spi_http2_memory(const spi_allocator *allocator) {
    return (nghttp2_mem){
        .mem_user_data = (void *)allocator,
        .malloc = allocate,
        .free = release,
        .calloc = allocate_zeroed,
        .realloc = reallocate,
    };
}
