/* The bytes of one write. Messages are left where they lie, and only the frames around them are
 * copied, so that the system's copy of a message is the only one. */
#ifndef SPI_NET_GRPC_OUTPUT_H
#define SPI_NET_GRPC_OUTPUT_H

#include "base/buffer.h"
#include "net/grpc/iovec.h"

enum {
    SPI_FRAME_HEADER_SIZE = 9, /* of HTTP/2 */
    SPI_OUTPUT_MAX_BORROWED = 32,
    SPI_OUTPUT_MAX_PARTS = 2 * SPI_OUTPUT_MAX_BORROWED + 1,
};

typedef struct spi_borrowed {
    size_t place; /* how many of the copied bytes come before it */
    const uint8_t *bytes;
    size_t size;
} spi_borrowed;

/* Start with all zeroed but `copied` and, if wanted, `borrowed`. */
typedef struct spi_output {
    spi_buffer *copied;
    spi_borrowed *borrowed; /* room for SPI_OUTPUT_MAX_BORROWED, or NULL to copy everything */
    size_t borrowed_count;
    size_t borrowed_size;
} spi_output;

static inline size_t spi_output_size(const spi_output *output) {
    return output->copied->size + output->borrowed_size;
}

/* Appends bytes that will outlast the output's use; they are copied if that is cheaper, or if there
 * is no more room to borrow. Returns false when memory runs out. */
bool spi_output_borrow(spi_output *output, const uint8_t *bytes, size_t size);

/* Lists all its bytes in order, and returns in how many parts. None is empty. */
size_t spi_output_list(const spi_output *output, struct iovec parts[SPI_OUTPUT_MAX_PARTS]);

/* Appends all but its first `skipped` bytes to `rest`. Returns false when memory runs out. */
bool spi_output_copy_rest(const spi_output *output, size_t skipped, spi_buffer *rest);

/* Drops its first `written` bytes, and leaves the rest in `copied` for a later write. Nothing is
 * borrowed afterwards. Returns false, with nothing changed, when memory runs out. */
bool spi_output_consume(spi_output *output, size_t written);

#endif
