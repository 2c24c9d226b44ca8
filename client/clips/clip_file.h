/* Reads the clips of an animation file: BVH, glTF, GLB or FBX. */
#ifndef SPI_CLIPS_CLIP_FILE_H
#define SPI_CLIPS_CLIP_FILE_H

#include "base/buffer.h"
#include "base/error.h"
#include "client/clips/motion/clip.h"

enum {
    SPI_CLIP_MAX_FILE_SIZE = 256 << 20, /* bytes */
};

/* `path` may be a pipe. A clip with no name gets the file's. On failure `file` is empty, and the
 * message begins with the path. */
bool spi_clip_file_load(const char *path, spi_clip_set *file, spi_error *error);

/* The clip of that name. Failing that, case is ignored, and so is what comes before a `|`, as in
 * "Armature|Walk". NULL or "" means the file's only clip. Returns NULL unless just one clip fits,
 * and the message then lists the names. */
const spi_clip *spi_clip_file_choose(const spi_clip_set *file, const char *name, spi_error *error);

/* A zeroed file can be freed too. */
void spi_clip_file_free(spi_clip_set *file);

/* Appends the file, which may be a pipe. What `content` holds already counts toward the limit. */
bool spi_clip_file_read_bytes(const char *path, spi_buffer *content, spi_error *error);

#endif
