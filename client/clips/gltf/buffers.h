/* The bytes of a glTF's buffers: in the GLB, in a data URI, or in a file in or below the glTF's own
 * folder. Each is fetched when it is first needed, so one that holds only meshes may be missing. */
#ifndef SPI_CLIPS_GLTF_BUFFERS_H
#define SPI_CLIPS_GLTF_BUFFERS_H

#include "base/buffer.h"
#include "client/clips/gltf/document.h"

typedef struct spi_gltf_buffers {
    const spi_gltf_document *document; /* borrowed */
    const char *path;                  /* the glTF's; borrowed */
    spi_buffer *fetched;               /* for each buffer */
    size_t count;
    size_t size; /* of all that were fetched */
} spi_gltf_buffers;

/* Close `buffers` even on failure. */
bool spi_gltf_buffers_open(spi_gltf_buffers *buffers, const spi_gltf_document *document,
                           const char *path, spi_error *error);
void spi_gltf_buffers_close(spi_gltf_buffers *buffers);

/* The bytes of a buffer view, which last until the buffers are closed. */
bool spi_gltf_view(spi_gltf_buffers *buffers, size_t index, spi_gltf_bytes *bytes,
                   spi_error *error);

#endif
