/* Gives each of a file's clips a name by which it can be chosen. */
#ifndef SPI_CLIPS_CLIP_NAMES_H
#define SPI_CLIPS_CLIP_NAMES_H

#include "client/clips/clip_file.h"

/* A clip gets the name of the file at `path` if it has none, or only the one that its exporter
 * gives to every take. Of two with one name, the later is numbered. */
bool spi_name_clips(const char *path, spi_clip_set *file, spi_error *error);

#endif
