#include "base/buffer.h"

#include <assert.h>
#include <string.h>

enum {
    SMALLEST_CAPACITY = 256
};

static uint8_t *allocation_of(const spi_buffer *buffer) {
    return buffer->bytes ? buffer->bytes - buffer->consumed : NULL;
}

static void move_content(spi_buffer *buffer, uint8_t *allocation, size_t capacity) {
    if (buffer->bytes) {
        memmove(allocation, buffer->bytes, buffer->size);
    }
    buffer->bytes = allocation;
    buffer->capacity = capacity;
    buffer->consumed = 0;
}

uint8_t *spi_buffer_grow(spi_buffer *buffer, size_t size) {
    if (size > SIZE_MAX / 4 - buffer->size) {
        return NULL;
    }
    size_t needed = buffer->size + size;
    size_t allocated = buffer->consumed + buffer->capacity;
    uint8_t *old = allocation_of(buffer);

    /* Sliding only when no more is moved than was consumed keeps appends constant on average. */
    if (old && needed <= allocated && buffer->size <= buffer->consumed) {
        move_content(buffer, old, allocated);
        return buffer->bytes + buffer->size;
    }
    size_t capacity = allocated ? 2 * allocated : SMALLEST_CAPACITY;
    capacity = capacity < needed ? needed : capacity;
    uint8_t *grown = spi_allocate(buffer->allocator, capacity);
    if (!grown) {
        return NULL;
    }
    move_content(buffer, grown, capacity);
    spi_release(buffer->allocator, old);
    return buffer->bytes + buffer->size;
}

bool spi_buffer_append(spi_buffer *buffer, const void *bytes, size_t size) {
    if (size == 0) {
        return true;
    }
    uint8_t *room = spi_buffer_reserve(buffer, size);
    if (!room) {
        return false;
    }
    memcpy(room, bytes, size);
    buffer->size += size;
    return true;
}

void spi_buffer_consume(spi_buffer *buffer, size_t size) {
    assert(size <= buffer->size);
    if (size == buffer->size) {
        spi_buffer_clear(buffer);
        return;
    }
    buffer->bytes += size;
    buffer->size -= size;
    buffer->capacity -= size;
    buffer->consumed += size;
}

void spi_buffer_clear(spi_buffer *buffer) {
    buffer->bytes = allocation_of(buffer);
    buffer->capacity += buffer->consumed;
    buffer->size = 0;
    buffer->consumed = 0;
}

void spi_buffer_free(spi_buffer *buffer) {
    spi_release(buffer->allocator, allocation_of(buffer));
    *buffer = (spi_buffer){.allocator = buffer->allocator};
}
