/* Messages laid end to end in a buffer, each after its size. */
#ifndef SPI_SDK_FRAMES_H
#define SPI_SDK_FRAMES_H

#include <stdint.h>
#include <string.h>

enum {
    SPI_FRAME_HEADER = sizeof(uint32_t)
};

static inline size_t spi_frame_size(const uint8_t *header) {
    uint32_t size = 0;
    memcpy(&size, header, sizeof size);
    return size;
}

static inline void spi_frame_set_size(uint8_t *header, size_t size) {
    uint32_t narrow = (uint32_t)size;
    memcpy(header, &narrow, sizeof narrow);
}

#endif
