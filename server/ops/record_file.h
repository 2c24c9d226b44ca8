/* Recordings on the disk. Everything here blocks, allocates nothing of ours, and may run on any
 * thread. A file is open only while it is written, so that recording many worlds does not take the
 * descriptors that games need. */
#ifndef SPI_SERVER_OPS_RECORD_FILE_H
#define SPI_SERVER_OPS_RECORD_FILE_H

#include <limits.h>
#include <stdbool.h>

#include "proto/recording/recording.h"

typedef struct spi_record_file {
    char path[PATH_MAX]; /* a pattern, until the file exists */
    bool exists;
    uint64_t size;
} spi_record_file;

/* Whether the folder takes files. If not, errno says why. */
bool spi_record_file_probe(const char *folder);

/* Plans a file in such a folder, named for the header's time and world. It does not block. */
void spi_record_file_plan(spi_record_file *file, const char *folder,
                          const spi_recording_header *header);

/* Appends whole records. The first call creates the file, under a name that no other has and for
 * its owner alone. Returns 0 or an errno. After a failure the file ends, if it can, with the cause
 * in place of these bytes, and must not be appended to again. */
int spi_record_file_append(spi_record_file *file, const uint8_t *bytes, size_t size);

#endif
