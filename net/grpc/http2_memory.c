#include "net/grpc/http2_memory.h"

#include <stdalign.h>
#include <string.h>

enum {
    LARGEST_SPARE = 256
};

typedef struct spi_http2_block {
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
} block;

static block *block_of(void *bytes) {
    return (block *)((unsigned char *)bytes - offsetof(block, bytes));
}

static void *take(size_t size, void *user) {
    spi_http2_memory *memory = user;
    for (size_t i = 0; i < SPI_COUNT(memory->spares); i++) {
        block *spare = memory->spares[i];
        if (spare && spare->size == size) {
            memory->spares[i] = NULL;
            return spare->bytes;
        }
    }
    block *fresh =
        size < SIZE_MAX / 2 ? spi_allocate(memory->allocator, sizeof *fresh + size) : NULL;
    if (!fresh) {
        return NULL;
    }
    fresh->size = size;
    return fresh->bytes;
}

static block **spare_slot(spi_http2_memory *memory) {
    for (size_t i = 0; i < SPI_COUNT(memory->spares); i++) {
        if (!memory->spares[i]) {
            return &memory->spares[i];
        }
    }
    return &memory->spares[memory->next_evicted++ % SPI_COUNT(memory->spares)];
}

static void give_back(void *bytes, void *user) {
    spi_http2_memory *memory = user;
    block *unwanted = bytes ? block_of(bytes) : NULL;
    if (unwanted && unwanted->size <= LARGEST_SPARE) {
        block **slot = spare_slot(memory);
        block *evicted = *slot;
        *slot = unwanted;
        unwanted = evicted;
    }
    spi_release(memory->allocator, unwanted);
}

static void *take_zeroed(size_t count, size_t size, void *user) {
    size_t total = 0;
    void *bytes = __builtin_mul_overflow(count, size, &total) ? NULL : take(total, user);
    return bytes ? memset(bytes, 0, total) : NULL;
}

static void *grow(void *bytes, size_t size, void *user) {
    if (bytes && block_of(bytes)->size >= size) {
        return bytes;
    }
    void *grown = take(size, user);
    if (bytes && grown) {
        memcpy(grown, bytes, block_of(bytes)->size);
        give_back(bytes, user);
    }
    return grown;
}

nghttp2_mem spi_http2_memory_hooks(spi_http2_memory *memory) {
    return (nghttp2_mem){memory, take, give_back, take_zeroed, grow};
}

void spi_http2_memory_free(spi_http2_memory *memory) {
    for (size_t i = 0; i < SPI_COUNT(memory->spares); i++) {
        spi_release(memory->allocator, memory->spares[i]);
        memory->spares[i] = NULL;
    }
}
