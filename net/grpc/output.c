#include "net/grpc/output.h"

enum {
    SMALLEST_BORROWED = 1 << 10 /* bytes; fewer are copied faster than the system gathers them */
};

bool spi_output_borrow(spi_output *output, const uint8_t *bytes, size_t size) {
    if (size < SMALLEST_BORROWED || !output->borrowed ||
        output->borrowed_count == SPI_OUTPUT_MAX_BORROWED) {
        return spi_buffer_append(output->copied, bytes, size);
    }
    output->borrowed[output->borrowed_count++] = (spi_borrowed){output->copied->size, bytes, size};
    output->borrowed_size += size;
    return true;
}

/* Returns how many parts that makes: one, or none. */
static size_t list_copied(const spi_buffer *copied, size_t from, size_t to, struct iovec *part) {
    if (from == to) {
        return 0;
    }
    *part = (struct iovec){copied->bytes + from, to - from};
    return 1;
}

size_t spi_output_list(const spi_output *output, struct iovec parts[SPI_OUTPUT_MAX_PARTS]) {
    size_t count = 0;
    size_t place = 0;
    for (size_t i = 0; i < output->borrowed_count; i++) {
        const spi_borrowed *borrowed = &output->borrowed[i];
        count += list_copied(output->copied, place, borrowed->place, parts + count);
        parts[count++] = (struct iovec){(void *)borrowed->bytes, borrowed->size};
        place = borrowed->place;
    }
    return count + list_copied(output->copied, place, output->copied->size, parts + count);
}

bool spi_output_copy_rest(const spi_output *output, size_t skipped, spi_buffer *rest) {
    /* One allocation of the right size, where appending part by part could take twice as much. */
    bool copied = spi_buffer_reserve(rest, spi_output_size(output) - skipped) != NULL;
    struct iovec parts[SPI_OUTPUT_MAX_PARTS];
    size_t count = spi_output_list(output, parts);
    for (size_t i = 0; copied && i < count; i++) {
        size_t gone = skipped < parts[i].iov_len ? skipped : parts[i].iov_len;
        skipped -= gone;
        copied = spi_buffer_append(rest, (const uint8_t *)parts[i].iov_base + gone,
                                   parts[i].iov_len - gone);
    }
    return copied;
}

bool spi_output_consume(spi_output *output, size_t written) {
    size_t dropped = written;
    if (output->borrowed_count > 0) {
        /* The rest goes behind what is dropped. Its room is made first, so no part moves. */
        dropped = output->copied->size;
        if (written < spi_output_size(output) &&
            !spi_output_copy_rest(output, written, output->copied)) {
            return false;
        }
    }
    spi_buffer_consume(output->copied, dropped);
    output->borrowed_count = 0;
    output->borrowed_size = 0;
    return true;
}
