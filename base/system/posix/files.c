#include "base/system/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char spi_path_separators[] = "/";

const char *spi_file_failure(void) {
    return strerror(errno);
}

/* ---- Asking ---------------------------------------------------------------------------------- */

spi_file_facts spi_file_examine(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (spi_file_facts){SPI_FILE_UNKNOWN};
    }
    if (S_ISREG(status.st_mode)) {
        return (spi_file_facts){SPI_FILE_REGULAR, (uint64_t)status.st_size};
    }
    return (spi_file_facts){S_ISDIR(status.st_mode) ? SPI_FILE_FOLDER : SPI_FILE_STREAM};
}

bool spi_file_is_writable(const char *path) {
    return access(path, W_OK) == 0;
}

bool spi_files_are_same(const char *path, const char *other) {
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool spi_file_names_match(const char *name, const char *other) {
    return strcmp(name, other) == 0;
}

char *spi_file_resolve(const char *path) {
    return realpath(path, NULL);
}

/* ---- Listing --------------------------------------------------------------------------------- */

bool spi_folder_list(const char *folder, spi_name_visitor *visit, void *user) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return false;
    }
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        if (entry->d_name[0] != '.' && !visit(user, entry->d_name)) {
            break;
        }
    }
    closedir(entries);
    return true;
}

/* The shell has expanded what was meant as one, and a name may have any character. */
bool spi_pattern_list(const char *path, spi_name_visitor *visit, void *user) {
    (void)path;
    (void)visit;
    (void)user;
    return false;
}

/* ---- Reading and writing --------------------------------------------------------------------- */

FILE *spi_file_open(const char *path) {
    return fopen(path, "re");
}

FILE *spi_file_create(const char *path) {
    return fopen(path, "we");
}

static mode_t mode_for(const char *place) {
    struct stat status;
    if (stat(place, &status) == 0) {
        return status.st_mode & 0777;
    }
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

FILE *spi_file_create_draft(char *draft, const char *place) {
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        return NULL;
    }
    /* Some file systems have no permissions, and the file is still wanted there. */
    (void)fchmod(descriptor, mode_for(place));
    FILE *file = fdopen(descriptor, "w");
    if (!file) {
        close(descriptor);
        unlink(draft);
    }
    return file;
}

bool spi_file_sync(FILE *file) {
    return fsync(fileno(file)) == 0;
}

bool spi_file_replace(const char *place, const char *draft) {
    return rename(draft, place) == 0;
}

bool spi_file_remove(const char *path) {
    return unlink(path) == 0;
}

char *spi_file_capture(void (*fill)(FILE *file, const void *content), const void *content) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (!file) {
        return NULL;
    }
    fill(file, content);
    bool whole = !ferror(file);
    if (fclose(file) != 0 || !whole) {
        free(text);
        return NULL;
    }
    return text;
}
