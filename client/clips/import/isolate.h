/* Reads clips in a process of their own. A broken file can make assimp crash, spin or ask for all
 * the memory there is, and must cost no more than an error message. */
#ifndef SPI_CLIPS_ISOLATE_H
#define SPI_CLIPS_ISOLATE_H

#include "client/clips/clip_file.h"

enum {
    SPI_ISOLATE_MAX_SECONDS = 30, /* of processor time */
    SPI_ISOLATE_MAX_GIB = 4,
};

typedef bool (*spi_clip_reader)(const void *source, spi_clip_file *file, spi_error *error);

/* Calls `reader` in a child, and copies its clips, which must have names, to the empty `file`. The
 * caller frees that even on failure. It forks, so call it before any thread is started. */
bool spi_isolate(spi_clip_reader reader, const void *source, spi_clip_file *file, spi_error *error);

#endif
