/* What the steps from a document to a scene share. */
#ifndef SPI_CLIPS_FBX_READER_H
#define SPI_CLIPS_FBX_READER_H

#include "client/clips/fbx/objects.h"

typedef struct spi_fbx_reader {
    spi_fbx_document document;
    spi_fbx_objects objects;
    double ticks_per_second;
    spi_fbx_arena *kept; /* the scene's memory, which outlives the document's */
    spi_error *error;
} spi_fbx_reader;

/* Zeroed memory that lasts as long as the scene, or NULL. */
static inline void *spi_fbx_keep(spi_fbx_reader *reader, size_t count, size_t size) {
    return spi_fbx_allocate(reader->kept, count, size, reader->error);
}

/* Zeroed memory that lasts as long as the document, or NULL. */
static inline void *spi_fbx_borrow(spi_fbx_reader *reader, size_t count, size_t size) {
    return spi_fbx_allocate(&reader->document.arena, count, size, reader->error);
}

/* A terminated copy that lasts as long as the scene, or NULL. */
static inline const char *spi_fbx_keep_text(spi_fbx_reader *reader, spi_fbx_text text) {
    char *copy = spi_fbx_keep(reader, text.size + 1, 1);
    return copy ? memcpy(copy, text.bytes, text.size) : NULL;
}

#endif
