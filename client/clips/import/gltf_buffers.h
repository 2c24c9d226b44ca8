/* Gathers a glTF's buffers, so that assimp has no file to open. */
#ifndef SPI_CLIPS_GLTF_BUFFERS_H
#define SPI_CLIPS_GLTF_BUFFERS_H

#include <jansson.h>

#include "base/buffer.h"
#include "base/error.h"

/* `body` comes with a GLB's binary chunk, or empty. Appends to it each external buffer, which must
 * be a regular file in or below the folder of `path`, and rewrites `document` so that `body` is its
 * buffer 0. Buffers in data URIs stay where they are. */
bool spi_gltf_gather_buffers(json_t *document, const char *path, spi_buffer *body,
                             spi_error *error);

#endif
