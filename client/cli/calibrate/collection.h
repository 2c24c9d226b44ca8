/* The files of one calibration. Each is read once to see whose it is. Only the first few then stay
 * in memory, and the others are read again when their turn comes. */
#ifndef SPI_CLI_COLLECTION_H
#define SPI_CLI_COLLECTION_H

#include "client/cli/calibrate/clip_paths.h"
#include "client/cli/calibrate/family.h"
#include "client/clips/clip_file.h"

typedef struct spi_source {
    const char *path;
    spi_clip_set file; /* empty while it is not in memory */
    size_t family;
    bool stays; /* in memory */
    bool skipped;
} spi_source;

/* The paths and the progress outlive it. A zeroed one can be freed. */
typedef struct spi_collection {
    spi_source *sources;
    size_t count;
    size_t left;                /* that are not skipped */
    size_t faulty;              /* that are skipped, and not just for having no animation */
    const spi_clip_set *sample; /* clips of one skeleton, from which to find the rig */

    spi_progress *progress;
    spi_family *families;
    size_t family_count;
    spi_clip_set sketches;
} spi_collection;

/* Skips the files that cannot be read, or have another skeleton than most, and fails if that leaves
 * none. Free the collection also after a failure. */
bool spi_collection_open(spi_collection *collection, const spi_clip_paths *paths,
                         spi_progress *progress, spi_error *error);

/* Names the file, with the reason that `error` holds, and returns true. If it is the last that is
 * left, it returns false instead, so that the reason becomes that of the whole command. */
bool spi_collection_skip(spi_collection *collection, spi_source *source, const spi_error *error);

/* Brings the file into memory, until it is put away. */
bool spi_source_fetch(spi_source *source, spi_error *error);
void spi_source_put_away(spi_source *source);

void spi_collection_free(spi_collection *collection);

#endif
