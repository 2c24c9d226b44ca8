#include "server/ops/record_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "proto/recording/writer.h"

enum {
    MAX_WORLD_IN_NAME = 64
};

static int create(spi_record_file *file) {
    int descriptor = mkostemps(file->path, sizeof SPI_RECORDING_SUFFIX - 1, O_CLOEXEC);
    file->exists = descriptor >= 0;
    return descriptor;
}

bool spi_record_file_probe(const char *folder) {
    if (strlen(folder) >= PATH_MAX - NAME_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    spi_record_file probe;
    spi_record_file_plan(&probe, folder, &(spi_recording_header){.world = "probe"});
    int descriptor = create(&probe);
    return descriptor >= 0 && close(descriptor) == 0 && unlink(probe.path) == 0;
}

void spi_record_file_plan(spi_record_file *file, const char *folder,
                          const spi_recording_header *header) {
    char world[MAX_WORLD_IN_NAME + 1] = "";
    for (size_t i = 0; i < MAX_WORLD_IN_NAME && header->world[i]; i++) {
        char c = header->world[i];
        bool plain = strchr("abcdefghijklmnopqrstuvwxyz0123456789-", spi_ascii_lower(c));
        world[i] = (char)(plain ? c : '_');
    }
    time_t start = (time_t)(header->start_ms / 1000);
    struct tm parts;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%SZ", gmtime_r(&start, &parts));
    *file = (spi_record_file){0};
    snprintf(file->path, sizeof file->path, "%s/%s-%s-XXXXXX" SPI_RECORDING_SUFFIX, folder, stamp,
             world);
}

static int write_at(int descriptor, uint64_t offset, const uint8_t *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        ssize_t written = pwrite(descriptor, bytes + done, size - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return 0;
}

/* Dropping what was half written frees the room that the mark needs, even on a full disk. If this
 * fails too, the file reads as cut off. */
static void mark_failure(const spi_record_file *file, int descriptor, int failure) {
    char words[128];
    spi_recording_end end = {.reason = SPI_RECORDING_WRITE_FAILED};
    snprintf(end.cause, sizeof end.cause, "%s", strerror_r(failure, words, sizeof words));
    uint8_t bytes[SPI_RECORDING_MAX_END_SIZE];
    if (file->size > 0 && ftruncate(descriptor, (off_t)file->size) == 0) {
        write_at(descriptor, file->size, bytes, spi_recording_encode_end(bytes, &end));
    }
}

int spi_record_file_append(spi_record_file *file, const uint8_t *bytes, size_t size) {
    int descriptor = file->exists ? open(file->path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)
                                  : create(file);
    if (descriptor < 0) {
        return errno;
    }
    int failure = write_at(descriptor, file->size, bytes, size);
    if (failure) {
        mark_failure(file, descriptor, failure);
    } else {
        file->size += size;
    }
    return close(descriptor) == 0 || failure ? failure : errno;
}
