/* Requests as the bytes of a Tick. Each call appends one field, so a tick is made as a game speaks.
 * Each returns false when memory runs out, and may then have appended a part. */
#ifndef SPI_SDK_ENCODE_H
#define SPI_SDK_ENCODE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "core/model/profile.h"

enum {
    /* Bytes. But for pinned actions, the largest is a profile at all its limits, with about half
     * as many. */
    SPI_MAX_ENCODED_REQUEST = 512 << 10,
    /* One with pinned actions has a tick to itself, less the sequence and the framing. */
    SPI_MAX_ENCODED_PROFILE = SPI_MAX_TICK_SIZE - 32,
};

size_t spi_encoded_profile_size(const spi_profile *profile);

#endif
