/* Reads glTF, GLB and FBX through assimp. */
#ifndef SPI_CLIPS_IMPORT_H
#define SPI_CLIPS_IMPORT_H

#include "client/clips/clip_file.h"

typedef struct spi_import_source {
    const char *path; /* where a glTF's external buffers are looked for */
    const uint8_t *bytes;
    size_t size;
    bool is_fbx; /* else it is glTF or GLB */
} spi_import_source;

/* Gives a clip for each animation that moves nodes, all with one skeleton and one body. Their names
 * are the file's, and may be empty or repeat. The caller frees `file` even on failure. */
bool spi_import(const spi_import_source *source, spi_clip_file *file, spi_error *error);

#endif
