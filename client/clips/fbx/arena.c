#include "client/clips/fbx/arena.h"

#include <stdint.h>

#include "base/memory.h"

enum {
    BLOCK_WORDS = 4096
};

typedef struct spi_fbx_block {
    struct spi_fbx_block *older;
    size_t used;
    size_t capacity;
    uint64_t words[];
} block;

void *spi_fbx_allocate(spi_fbx_arena *arena, size_t count, size_t size, spi_error *error) {
    if (count > SIZE_MAX / 2 / size) {
        spi_fbx_no_memory(error);
        return NULL;
    }
    size_t words = (count * size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    block *from = arena->newest;
    if (!from || words > from->capacity - from->used) {
        size_t capacity = words > BLOCK_WORDS ? words : BLOCK_WORDS;
        from = spi_allocate_zeroed(NULL, 1, sizeof *from + capacity * sizeof(uint64_t));
        if (!from) {
            spi_fbx_no_memory(error);
            return NULL;
        }
        from->older = arena->newest;
        from->capacity = capacity;
        arena->newest = from;
    }
    from->used += words;
    return from->words + from->used - words;
}

void spi_fbx_arena_free(spi_fbx_arena *arena) {
    while (arena->newest) {
        block *older = arena->newest->older;
        spi_release(NULL, arena->newest);
        arena->newest = older;
    }
}

bool spi_fbx_no_memory(spi_error *error) {
    return spi_fail(error, "there is no memory to read the FBX; split the file");
}
