/* The clip files that a user means by some files and folders. */
#ifndef SPI_CLI_CLIP_PATHS_H
#define SPI_CLI_CLIP_PATHS_H

#include "client/cli/calibrate/progress.h"

/* It owns its paths. A zeroed one is empty. */
typedef struct spi_clip_paths {
    char **items;
    size_t count;
} spi_clip_paths;

/* Adds a file, whatever it is called. Of a folder it adds those with a clip's extension that are
 * not hidden, in the order of their names' bytes, and fails if there is none. A folder within that
 * holds clips is noted as left out. Wildcards are expanded where no shell does so. */
bool spi_clip_paths_add(spi_clip_paths *paths, const char *path, spi_progress *progress,
                        spi_error *error);

void spi_clip_paths_free(spi_clip_paths *paths);

#endif
