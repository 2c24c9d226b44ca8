/* The stream of bytes under a channel. No function of a transport blocks. */
#ifndef SPI_CLIENT_CHANNEL_TRANSPORT_H
#define SPI_CLIENT_CHANNEL_TRANSPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "client/channel/system.h"

/* `read` and `write` return how many bytes they moved: 0 for "not now", as while connecting, and -1
 * when the stream has ended, with the cause in `error`. The channel adds the address to it. After a
 * write has failed, what had come before can still be read. */
typedef struct spi_transport {
    ssize_t (*read)(void *self, uint8_t *bytes, size_t capacity, spi_error *error);
    ssize_t (*write)(void *self, const uint8_t *bytes, size_t size, spi_error *error);
    struct pollfd (*pollfd)(const void *self, bool wants_to_write);
    void (*close)(void *self); /* also frees it */
    void *self;
    /* As `write`, of the pieces end to end. It may be NULL. */
    ssize_t (*write_pieces)(void *self, const struct iovec *pieces, size_t count, spi_error *error);
} spi_transport;

#endif
