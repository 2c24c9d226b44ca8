/* The folder of recordings, and the room that is left in it. It deletes none. Its functions block,
 * and may run on several threads at once. Other servers may share the folder. */
#ifndef SPI_SERVER_OPS_RECORD_FOLDER_H
#define SPI_SERVER_OPS_RECORD_FOLDER_H

#include <uv.h>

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

/* Makes the folder if it is missing, proves that it takes files, and adds up its recordings. Close
 * it unless this fails. */
bool spi_record_folder_open(spi_record_folder *folder, const char *path, uint64_t max_bytes,
                            spi_error *error);
void spi_record_folder_close(spi_record_folder *folder);

/* Claims room for `size` more bytes and returns 0, or returns the limit that leaves none. */
spi_recording_stop spi_record_folder_claim(spi_record_folder *folder, uint64_t size);

#endif
