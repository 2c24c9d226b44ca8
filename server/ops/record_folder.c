#include "server/ops/record_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include "server/ops/record_file.h"

enum {
    MOST_SPARE_DISK_BYTES = 1 << 30,
    SPARE_DISK_PARTS = 20,
    /* It is counted again after this part of its limit, for what others add and remove. */
    RECOUNT_PARTS = 64,
};

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Adds up its recordings, or returns false with errno set. */
static bool count(spi_record_folder *folder) {
    DIR *listing = opendir(folder->path);
    if (!listing) {
        return false;
    }
    uint64_t used = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        struct stat status;
        if (fnmatch("*" SPI_RECORDING_SUFFIX, entry->d_name, 0) == 0 &&
            fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
            used += (uint64_t)status.st_size + SPI_RECORD_FILE_OVERHEAD;
        }
    }
    closedir(listing);
    folder->used = used;
    folder->claimed = 0;
    return true;
}

static bool disk_has_room(const spi_record_folder *folder, uint64_t size) {
    struct statvfs disk;
    return statvfs(folder->path, &disk) != 0 || disk.f_blocks == 0 ||
           folder->spare_disk_bytes + size <= (uint64_t)disk.f_bavail * disk.f_frsize;
}

static spi_recording_stop limit_passed(spi_record_folder *folder, uint64_t size) {
    if (folder->used + size > folder->max_bytes ||
        folder->claimed >= folder->max_bytes / RECOUNT_PARTS) {
        count(folder);
    }
    if (folder->used + size > folder->max_bytes) {
        return SPI_RECORDING_TOTAL_LIMIT;
    }
    return disk_has_room(folder, size) ? 0 : SPI_RECORDING_DISK_LIMIT;
}

spi_recording_stop spi_record_folder_claim(spi_record_folder *folder, uint64_t size) {
    uv_mutex_lock(&folder->lock);
    spi_recording_stop limit = limit_passed(folder, size);
    if (!limit) {
        folder->used += size;
        folder->claimed += size;
    }
    uv_mutex_unlock(&folder->lock);
    return limit;
}

bool spi_record_folder_open(spi_record_folder *folder, const char *path, uint64_t max_bytes,
                            spi_error *error) {
    *folder = (spi_record_folder){path, max_bytes};
    struct statvfs disk;
    if ((mkdir(path, S_IRWXU) != 0 && errno != EEXIST) || !spi_record_file_probe(path) ||
        statvfs(path, &disk) != 0 || !count(folder)) {
        return spi_fail(error, "cannot record in \"%s\": %s", path, strerror(errno));
    }
    uint64_t disk_size = (uint64_t)disk.f_blocks * disk.f_frsize;
    folder->spare_disk_bytes = least(disk_size / SPARE_DISK_PARTS, MOST_SPARE_DISK_BYTES);
    return uv_mutex_init(&folder->lock) == 0 || spi_fail(error, "there is no memory to record");
}

void spi_record_folder_close(spi_record_folder *folder) {
    uv_mutex_destroy(&folder->lock);
}
