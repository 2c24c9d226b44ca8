/* Lays several arrays out in one allocation. The same code runs twice: first on a block with no
 * memory, to learn its size, and then on the memory. */
#ifndef SPI_MODEL_BLOCK_H
#define SPI_MODEL_BLOCK_H

#include <stdalign.h>
#include <stddef.h>

typedef struct spi_block {
    char *memory; /* NULL while measuring */
    size_t size;
} spi_block;

/* The place of the next array, or NULL while measuring. */
#define spi_block_take(block, type, count)                                                         \
    ((type *)spi_block_take_bytes((block), sizeof(type) * (count), alignof(type)))

static inline void *spi_block_take_bytes(spi_block *block, size_t size, size_t alignment) {
    size_t start = (block->size + alignment - 1) / alignment * alignment;
    block->size = start + size;
    return block->memory ? block->memory + start : NULL;
}

#endif
