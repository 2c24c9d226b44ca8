#include "server/ops/record_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "server/ops/record_file.h"

enum {
    MOST_SPARE_DISK_BYTES = 1 << 30,
    SPARE_DISK_PARTS = 20,
    /* It is counted again after this part of its limit, for what others add and remove. */
    RECOUNT_PARTS = 64,
    /* So that a folder of small files is not counted at every write. */
    MOST_SLACK_BYTES = 16 << 20,
};

typedef struct candidate {
    char name[SPI_RECORD_FILE_NAME_SIZE];
    struct timespec written;
    uint64_t size;
} candidate;

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t excess(uint64_t amount, uint64_t limit) {
    return amount > limit ? amount - limit : 0;
}

/* Adds up its recordings. Unless `candidates` is NULL, it lists those that may be deleted. */
static void count(spi_record_folder *folder, DIR *listing, spi_buffer *candidates) {
    uint64_t used = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        struct stat status;
        if (fnmatch("*" SPI_RECORDING_SUFFIX, entry->d_name, 0) != 0 ||
            fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        candidate file = {"", status.st_mtim, (uint64_t)status.st_size + SPI_RECORD_FILE_OVERHEAD};
        used += file.size;
        if (candidates && spi_record_file_is_over(dirfd(listing), entry->d_name, &status)) {
            memcpy(file.name, entry->d_name, strlen(entry->d_name));
            spi_buffer_append(candidates, &file, sizeof file);
        }
    }
    folder->used = used;
    folder->claimed = 0;
}

static uint64_t folder_shortfall(const spi_record_folder *folder, uint64_t size) {
    return excess(folder->used + size, folder->max_bytes);
}

static uint64_t disk_shortfall(const spi_record_folder *folder, uint64_t size) {
    struct statvfs disk;
    if (statvfs(folder->path, &disk) != 0 || disk.f_blocks == 0) {
        return 0;
    }
    return excess(folder->spare_disk_bytes + size, (uint64_t)disk.f_bavail * disk.f_frsize);
}

static int compare_ages(const void *left, const void *right) {
    const struct timespec *a = &((const candidate *)left)->written;
    const struct timespec *b = &((const candidate *)right)->written;
    return a->tv_sec != b->tv_sec ? (a->tv_sec > b->tv_sec) - (a->tv_sec < b->tv_sec)
                                  : (a->tv_nsec > b->tv_nsec) - (a->tv_nsec < b->tv_nsec);
}

/* Returns whether it freed the `needed` bytes. It deletes nothing if all would be too little. */
static bool delete_oldest(spi_record_folder *folder, DIR *listing, spi_buffer *candidates,
                          uint64_t needed, spi_recording_stop reason, spi_buffer *deleted) {
    candidate *files = (candidate *)candidates->bytes;
    size_t file_count = candidates->size / sizeof *files;
    uint64_t available = 0;
    for (size_t i = 0; i < file_count; i++) {
        available += files[i].size;
    }
    if (file_count == 0 || available < needed) {
        return false;
    }
    qsort(files, file_count, sizeof *files, compare_ages);
    uint64_t wanted = needed + least(folder->max_bytes / RECOUNT_PARTS, MOST_SLACK_BYTES);
    uint64_t freed = 0;
    for (size_t i = 0; i < file_count && freed < wanted; i++) {
        spi_deleted_recording note = {.reason = reason};
        snprintf(note.name, sizeof note.name, "%s", files[i].name);
        /* The note's room comes first, so that no file goes untold. */
        if (spi_buffer_reserve(deleted, sizeof note) &&
            unlinkat(dirfd(listing), files[i].name, 0) == 0) {
            spi_buffer_append(deleted, &note, sizeof note);
            freed += files[i].size;
        }
    }
    folder->used -= freed;
    return freed >= needed;
}

static spi_recording_stop make_room(spi_record_folder *folder, uint64_t size, spi_buffer *deleted) {
    bool is_short = folder_shortfall(folder, size) > 0 || disk_shortfall(folder, size) > 0;
    if (!is_short && folder->claimed < folder->max_bytes / RECOUNT_PARTS) {
        return 0;
    }
    DIR *listing = opendir(folder->path);
    if (!listing) {
        return 0; /* the write will fail too, and say why */
    }
    spi_buffer candidates = {0};
    count(folder, listing, &candidates);
    uint64_t in_folder = folder_shortfall(folder, size);
    uint64_t on_disk = disk_shortfall(folder, size);
    uint64_t needed = on_disk > in_folder ? on_disk : in_folder;
    spi_recording_stop limit =
        on_disk > in_folder ? SPI_RECORDING_DISK_LIMIT : SPI_RECORDING_TOTAL_LIMIT;
    bool fits = needed == 0 || delete_oldest(folder, listing, &candidates, needed, limit, deleted);
    spi_buffer_free(&candidates);
    closedir(listing);
    return fits ? 0 : limit;
}

spi_recording_stop spi_record_folder_claim(spi_record_folder *folder, uint64_t size,
                                           spi_buffer *deleted) {
    uv_mutex_lock(&folder->lock);
    spi_recording_stop limit = make_room(folder, size, deleted);
    if (!limit) {
        folder->used += size;
        folder->claimed += size;
    }
    uv_mutex_unlock(&folder->lock);
    return limit;
}

bool spi_record_folder_open(spi_record_folder *folder, const char *path, uint64_t max_bytes,
                            spi_error *error) {
    struct statvfs disk;
    bool usable = (mkdir(path, S_IRWXU) == 0 || errno == EEXIST) && spi_record_file_probe(path) &&
                  statvfs(path, &disk) == 0;
    DIR *listing = usable ? opendir(path) : NULL;
    if (!listing) {
        return spi_fail(error, "cannot record in \"%s\": %s", path, strerror(errno));
    }
    uint64_t disk_size = (uint64_t)disk.f_blocks * disk.f_frsize;
    *folder = (spi_record_folder){path, max_bytes,
                                  least(disk_size / SPARE_DISK_PARTS, MOST_SPARE_DISK_BYTES)};
    count(folder, listing, NULL);
    closedir(listing);
    return uv_mutex_init(&folder->lock) == 0 || spi_fail(error, "there is no memory to record");
}

void spi_record_folder_close(spi_record_folder *folder) {
    uv_mutex_destroy(&folder->lock);
}
