/* Memory for many small things that end together. */
#ifndef SPI_CLIPS_FBX_ARENA_H
#define SPI_CLIPS_FBX_ARENA_H

#include <stddef.h>

#include "base/error.h"

/* A zeroed arena is empty. */
typedef struct spi_fbx_arena {
    struct spi_fbx_block *newest;
} spi_fbx_arena;

/* Zeroed memory for `count` items, which lasts until the arena is freed, or NULL. */
void *spi_fbx_allocate(spi_fbx_arena *arena, size_t count, size_t size, spi_error *error);

void spi_fbx_arena_free(spi_fbx_arena *arena);

/* Says that memory ran out, and returns false. */
bool spi_fbx_no_memory(spi_error *error);

#endif
