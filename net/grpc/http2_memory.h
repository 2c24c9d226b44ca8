/* nghttp2's memory, from our allocator. It allocates for every frame that it queues, so the last
 * few small blocks are kept: window updates and pings then cost no allocation. */
#ifndef SPI_NET_GRPC_HTTP2_MEMORY_H
#define SPI_NET_GRPC_HTTP2_MEMORY_H

#include <nghttp2/nghttp2.h>

#include "base/memory.h"

/* Start with all zeroed but the allocator. */
typedef struct spi_http2_memory {
    const spi_allocator *allocator;
    struct spi_http2_block *spares[4];
    size_t next_evicted;
} spi_http2_memory;

/* `memory` must not move while a session uses the hooks. */
nghttp2_mem spi_http2_memory_hooks(spi_http2_memory *memory);

/* Releases the blocks that were kept. Call it after the session is deleted. */
void spi_http2_memory_free(spi_http2_memory *memory);

#endif
