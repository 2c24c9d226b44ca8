/* Capped memory for what lives no longer than one request, and is then dropped all at once. */
#ifndef SPI_PROTO_MESSAGES_ARENA_H
#define SPI_PROTO_MESSAGES_ARENA_H

#include <stdbool.h>
#include <stddef.h>

#include "base/memory.h"

typedef enum spi_arena_failure {
    SPI_ARENA_NO_FAILURE,
    SPI_ARENA_OVER_LIMIT,
    SPI_ARENA_NO_MEMORY,
} spi_arena_failure;

/* Start with all zeroed but `limit` and, if wanted, `allocator`. */
typedef struct spi_arena {
    size_t limit;                   /* bytes between two resets; far below SIZE_MAX */
    const spi_allocator *allocator; /* must outlive the arena */
    spi_arena_failure failure;      /* the latest since the last reset */
    size_t used;
    struct spi_arena_block *blocks; /* newest first */
} spi_arena;

/* Uninitialized room for `count` items, aligned for pointers and doubles, or NULL. */
void *spi_arena_allocate(spi_arena *arena, size_t count, size_t size);

/* A copy of `text`, or NULL. */
char *spi_arena_copy_text(spi_arena *arena, const char *text);

/* The bytes that were asked for when an arena gave out `memory`. */
size_t spi_arena_size_of(const void *memory);

/* Drops every allocation. One block stays, so that ordinary requests allocate nothing, and the
 * rest is released, so that one large request does not weigh on an idle server. */
void spi_arena_reset(spi_arena *arena);

/* Releases all memory. The arena can then be used again. */
void spi_arena_free(spi_arena *arena);

#endif
