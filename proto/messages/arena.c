#include "proto/messages/arena.h"

#include <stdint.h>
#include <string.h>

enum {
    BLOCK_WORDS = (1 << 20) / sizeof(uint64_t)
};

/* Each allocation is a word that holds its size, and then whole words of content. */
typedef struct spi_arena_block {
    struct spi_arena_block *older;
    size_t capacity; /* words */
    size_t used;
    uint64_t words[];
} spi_arena_block;

static void *fail(spi_arena *arena, spi_arena_failure failure) {
    arena->failure = failure;
    return NULL;
}

static spi_arena_block *block_with_room(spi_arena *arena, size_t words) {
    spi_arena_block *block = arena->blocks;
    if (block && words <= block->capacity - block->used) {
        return block;
    }
    size_t capacity = words > BLOCK_WORDS ? words : BLOCK_WORDS;
    block = spi_allocate(arena->allocator, sizeof *block + capacity * sizeof(uint64_t));
    if (block) {
        *block = (spi_arena_block){.older = arena->blocks, .capacity = capacity};
        arena->blocks = block;
    }
    return block;
}

void *spi_arena_allocate(spi_arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > arena->limit) {
        return fail(arena, SPI_ARENA_OVER_LIMIT);
    }
    size_t words = 1 + (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    if (words * sizeof(uint64_t) > arena->limit - arena->used) {
        return fail(arena, SPI_ARENA_OVER_LIMIT);
    }
    spi_arena_block *block = block_with_room(arena, words);
    if (!block) {
        return fail(arena, SPI_ARENA_NO_MEMORY);
    }
    uint64_t *header = &block->words[block->used];
    *header = bytes;
    block->used += words;
    arena->used += words * sizeof(uint64_t);
    return header + 1;
}

char *spi_arena_copy_text(spi_arena *arena, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = spi_arena_allocate(arena, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

size_t spi_arena_size_of(const void *memory) {
    return (size_t)((const uint64_t *)memory)[-1];
}

void spi_arena_reset(spi_arena *arena) {
    spi_arena_block *block = arena->blocks;
    while (block && (block->older || block->capacity > BLOCK_WORDS)) {
        spi_arena_block *older = block->older;
        spi_release(arena->allocator, block);
        block = older;
    }
    if (block) {
        block->used = 0;
    }
    *arena = (spi_arena){.limit = arena->limit, .allocator = arena->allocator, .blocks = block};
}

void spi_arena_free(spi_arena *arena) {
    spi_arena_reset(arena);
    spi_release(arena->allocator, arena->blocks);
    arena->blocks = NULL;
}
