#include "client/cli/calibrate/clip_paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* A broken link counts, so that it is reported. A pipe would be waited on for ever. */
static bool may_be_file(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 || S_ISREG(status.st_mode);
}

static bool has_clip_name(const char *name) {
    static const char *const EXTENSIONS[] = {".bvh", ".fbx", ".glb", ".gltf"};
    const char *extension = spi_text_or_empty(strrchr(name, '.'));
    for (size_t i = 0; i < SPI_COUNT(EXTENSIONS); i++) {
        if (spi_text_equal_caseless(extension, EXTENSIONS[i])) {
            return name[0] != '.';
        }
    }
    return false;
}

static bool holds_clips(const char *path) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    const struct dirent *entry = readdir(folder);
    while (entry && !has_clip_name(entry->d_name)) {
        entry = readdir(folder);
    }
    bool found = entry != NULL;
    closedir(folder);
    return found;
}

static bool add_file(spi_clip_paths *paths, const char *path, spi_error *error) {
    for (size_t i = 0; i < paths->count; i++) {
        if (strcmp(paths->items[i], path) == 0) {
            return true;
        }
    }
    char **items = realloc((void *)paths->items, (paths->count + 1) * sizeof *items);
    paths->items = items ? items : paths->items;
    char *copy = items ? spi_copy_text(NULL, path) : NULL;
    if (!copy) {
        return spi_fail(error, "there is no memory for the list of files");
    }
    paths->items[paths->count++] = copy;
    return true;
}

static bool add_entry(spi_clip_paths *paths, const char *folder, const char *name,
                      spi_progress *progress, spi_error *error) {
    char *path = NULL;
    if (asprintf(&path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name) < 0) {
        return spi_fail(error, "there is no memory for the list of files");
    }
    if (holds_clips(path)) {
        spi_progress_note(progress,
                          "%s is a folder within; its clips count only if you name it too", path);
    }
    bool added = !has_clip_name(name) || !may_be_file(path) || add_file(paths, path, error);
    free(path);
    return added;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* Unlike alphasort, it is the same in every locale. */
static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool spi_clip_paths_add(spi_clip_paths *paths, const char *path, spi_progress *progress,
                        spi_error *error) {
    if (!is_folder(path)) {
        return add_file(paths, path, error);
    }
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_visible, by_bytes);
    if (count < 0) {
        return spi_fail(error, "%s: cannot list it: %s", path, strerror(errno));
    }
    bool added = true;
    for (int i = 0; i < count; i++) {
        added = added && add_entry(paths, path, entries[i]->d_name, progress, error);
        free(entries[i]);
    }
    free((void *)entries);
    return added && ((paths->count > 0 && holds_clips(path)) ||
                     spi_fail(error,
                              "%s has no .bvh, .fbx, .glb or .gltf file; name the folder "
                              "that the clips are in",
                              path));
}

void spi_clip_paths_free(spi_clip_paths *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        spi_release(NULL, paths->items[i]);
    }
    free((void *)paths->items);
    *paths = (spi_clip_paths){0};
}
