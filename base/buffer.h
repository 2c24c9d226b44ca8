/* A growing queue of bytes: written at the back, consumed from the front. */
#ifndef SPI_BASE_BUFFER_H
#define SPI_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

/* A zeroed buffer is empty and uses malloc. It keeps its memory until it is freed, so one that is
 * reused stops allocating. Its owner bounds it. */
typedef struct spi_buffer {
    uint8_t *bytes; /* the content; moves when the buffer grows or is consumed */
    size_t size;
    size_t capacity;                /* from `bytes` on */
    size_t consumed;                /* bytes of the allocation that lie before `bytes` */
    const spi_allocator *allocator; /* must outlive the buffer */
} spi_buffer;

/* What spi_buffer_reserve does when the room is not there yet. */
uint8_t *spi_buffer_grow(spi_buffer *buffer, size_t size);

/* Makes room for `size` more bytes and returns it, or NULL with the content unchanged. The caller
 * adds what it wrote to `buffer->size`. */
static inline uint8_t *spi_buffer_reserve(spi_buffer *buffer, size_t size) {
    bool fits = buffer->bytes && size <= buffer->capacity - buffer->size;
    return fits ? buffer->bytes + buffer->size : spi_buffer_grow(buffer, size);
}

/* Returns false, with the content unchanged, when memory runs out. */
bool spi_buffer_append(spi_buffer *buffer, const void *bytes, size_t size);

/* Drops `size` bytes, at most all, from the front, in constant time. */
void spi_buffer_consume(spi_buffer *buffer, size_t size);

void spi_buffer_clear(spi_buffer *buffer);

/* Releases the memory. The buffer is then empty, and can be used again. */
void spi_buffer_free(spi_buffer *buffer);

#endif
