/* gRPC messages in a stream of bytes. Each follows a prefix: a flag byte that says whether it is
 * compressed, and its size in four bytes, big-endian. */
#ifndef SPI_NET_GRPC_FRAMING_H
#define SPI_NET_GRPC_FRAMING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

enum {
    SPI_GRPC_PREFIX_SIZE = 5
};

/* Writes the prefix of an uncompressed message of `size` bytes. */
void spi_grpc_write_prefix(uint8_t *prefix, uint32_t size);

/* The size that a prefix announces. */
uint32_t spi_grpc_prefix_size(const uint8_t *prefix);

typedef struct spi_grpc_message {
    const uint8_t *bytes;
    size_t size;
    bool compressed;
} spi_grpc_message;

/* Finds the messages in chunks that are cut anywhere. Start with all zeroed but `max_size` and, if
 * wanted, `partial.allocator`. Memory grows with the bytes that arrive, not with those announced.
 */
typedef struct spi_grpc_reassembler {
    size_t max_size;    /* of a message, without its prefix */
    spi_buffer partial; /* the part of a message that came in earlier chunks */
    uint8_t prefix[SPI_GRPC_PREFIX_SIZE];
    uint8_t prefix_size; /* how much of it has come */
} spi_grpc_reassembler;

typedef enum spi_grpc_reassembly {
    SPI_GRPC_NEED_MORE,   /* the chunk is used up */
    SPI_GRPC_GOT_MESSAGE, /* call again for the rest of the chunk */
    /* After any of these the stream is lost. */
    SPI_GRPC_TOO_LARGE, /* `message->size` is the size announced; none of it was buffered */
    SPI_GRPC_BAD_FLAG,  /* the flag byte is neither 0 nor 1 */
    SPI_GRPC_NO_MEMORY,
} spi_grpc_reassembly;

/* Takes bytes from the chunk, moving `*chunk` and `*size` on, up to the end of the next message.
 * A message that lies within the chunk is not copied. So it is valid until the next call, and no
 * longer than the chunk. */
spi_grpc_reassembly spi_grpc_reassemble(spi_grpc_reassembler *reassembler, const uint8_t **chunk,
                                        size_t *size, spi_grpc_message *message);

/* Whether a stream that ended now would cut a message off. */
bool spi_grpc_reassembler_is_midway(const spi_grpc_reassembler *reassembler);

/* Releases the memory and forgets any part of a message. It can then be used again. */
void spi_grpc_reassembler_free(spi_grpc_reassembler *reassembler);

#endif
