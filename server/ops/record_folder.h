/* The folder of recordings, in which the oldest give way to new ones. Its functions block, and may
 * run on several threads at once. Other servers may share the folder. */
#ifndef SPI_SERVER_OPS_RECORD_FOLDER_H
#define SPI_SERVER_OPS_RECORD_FOLDER_H

#include <limits.h>
#include <uv.h>

#include "base/buffer.h"
#include "base/error.h"
#include "proto/recording/recording.h"

/* A file counts as this much more than its bytes, so that a limit on size also bounds how many. */
enum {
    SPI_RECORD_FILE_OVERHEAD = 4096
};

typedef struct spi_record_folder {
    const char *path; /* borrowed */
    uint64_t max_bytes;
    uint64_t spare_disk_bytes; /* that recordings leave free */
    _Atomic uint64_t used;     /* when last counted, and what was claimed since */
    uint64_t claimed;          /* since then */
    uv_mutex_t lock;
} spi_record_folder;

typedef struct spi_deleted_recording {
    char name[NAME_MAX + 1];
    spi_recording_stop reason;
} spi_deleted_recording;

/* Makes the folder if it is missing, proves that it takes files, and adds up its recordings. It
 * deletes nothing. Close it unless this fails. */
bool spi_record_folder_open(spi_record_folder *folder, const char *path, uint64_t max_bytes,
                            spi_error *error);
void spi_record_folder_close(spi_record_folder *folder);

/* Claims room for `size` more bytes and returns 0, or returns the limit that leaves none. It makes
 * room by deleting recordings that are over and still have the names that a server gave them, and
 * appends an spi_deleted_recording for each to `deleted`. */
spi_recording_stop spi_record_folder_claim(spi_record_folder *folder, uint64_t size,
                                           spi_buffer *deleted);

#endif
