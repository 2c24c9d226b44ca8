/* The bytes of an animation file, within the limit on its size. */
#ifndef SPI_CLIPS_FILE_CONTENT_H
#define SPI_CLIPS_FILE_CONTENT_H

#include "base/buffer.h"
#include "base/error.h"

enum {
    SPI_CLIP_MAX_FILE_SIZE = 256 << 20 /* bytes */
};

/* Appends the file, which may be a pipe. What `content` holds already counts toward the limit. */
bool spi_file_content_read(const char *path, spi_buffer *content, spi_error *error);

#endif
