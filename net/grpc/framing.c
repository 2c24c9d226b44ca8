#include "net/grpc/framing.h"

void spi_grpc_write_prefix(uint8_t *prefix, uint32_t size) {
    prefix[0] = 0;
    prefix[1] = (uint8_t)(size >> 24);
    prefix[2] = (uint8_t)(size >> 16);
    prefix[3] = (uint8_t)(size >> 8);
    prefix[4] = (uint8_t)size;
}

uint32_t spi_grpc_prefix_size(const uint8_t *prefix) {
    return (uint32_t)prefix[1] << 24 | (uint32_t)prefix[2] << 16 | (uint32_t)prefix[3] << 8 |
           prefix[4];
}

static const uint8_t *take(const uint8_t **chunk, size_t *size, size_t count) {
    const uint8_t *taken = *chunk;
    *chunk += count;
    *size -= count;
    return taken;
}

static spi_grpc_reassembly take_body(spi_grpc_reassembler *reassembler, const uint8_t **chunk,
                                     size_t *size, spi_grpc_message *message) {
    spi_buffer *partial = &reassembler->partial;
    size_t missing = message->size - partial->size;
    if (partial->size == 0 && *size >= missing) {
        message->bytes = take(chunk, size, missing);
        return SPI_GRPC_GOT_MESSAGE;
    }
    size_t count = *size < missing ? *size : missing;
    if (count > 0 && !spi_buffer_append(partial, take(chunk, size, count), count)) {
        return SPI_GRPC_NO_MEMORY;
    }
    message->bytes = partial->bytes;
    return count == missing ? SPI_GRPC_GOT_MESSAGE : SPI_GRPC_NEED_MORE;
}

spi_grpc_reassembly spi_grpc_reassemble(spi_grpc_reassembler *reassembler, const uint8_t **chunk,
                                        size_t *size, spi_grpc_message *message) {
    if (reassembler->prefix_size == 0) {
        spi_buffer_clear(&reassembler->partial);
    }
    while (reassembler->prefix_size < SPI_GRPC_PREFIX_SIZE) {
        if (*size == 0) {
            return SPI_GRPC_NEED_MORE;
        }
        reassembler->prefix[reassembler->prefix_size++] = *take(chunk, size, 1);
    }
    *message = (spi_grpc_message){
        .size = spi_grpc_prefix_size(reassembler->prefix),
        .compressed = reassembler->prefix[0] == 1,
    };
    if (reassembler->prefix[0] > 1) {
        return SPI_GRPC_BAD_FLAG;
    }
    if (message->size > reassembler->max_size) {
        return SPI_GRPC_TOO_LARGE;
    }
    spi_grpc_reassembly result = take_body(reassembler, chunk, size, message);
    if (result == SPI_GRPC_GOT_MESSAGE) {
        reassembler->prefix_size = 0;
    }
    return result;
}

bool spi_grpc_reassembler_is_midway(const spi_grpc_reassembler *reassembler) {
    return reassembler->prefix_size > 0;
}

void spi_grpc_reassembler_free(spi_grpc_reassembler *reassembler) {
    spi_buffer_free(&reassembler->partial);
    reassembler->prefix_size = 0;
}
