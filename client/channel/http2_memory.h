/* nghttp2's memory, from an allocator of ours. */
#ifndef SPI_CLIENT_CHANNEL_HTTP2_MEMORY_H
#define SPI_CLIENT_CHANNEL_HTTP2_MEMORY_H

#include <nghttp2/nghttp2.h>

#include "base/memory.h"

/* The allocator must outlive every session that is given the result. */
nghttp2_mem spi_http2_memory(const spi_allocator *allocator);

#endif
