#include "client/cli/calibrate/clip_paths.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/system/files.h"
#include "base/system/path.h"
#include "base/text.h"

/* A broken link counts, so that it is reported. A pipe would be waited on for ever. */
static bool may_be_file(const char *path) {
    spi_file_kind kind = spi_file_examine(path).kind;
    return kind == SPI_FILE_UNKNOWN || kind == SPI_FILE_REGULAR;
}

static bool has_clip_name(const char *name) {
    static const char *const EXTENSIONS[] = {".bvh", ".fbx", ".glb", ".gltf"};
    const char *extension = spi_text_or_empty(strrchr(name, '.'));
    for (size_t i = 0; i < SPI_COUNT(EXTENSIONS); i++) {
        if (spi_text_equal_caseless(extension, EXTENSIONS[i])) {
            return true;
        }
    }
    return false;
}

static bool seek_clip(void *found, const char *name) {
    *(bool *)found = has_clip_name(name);
    return !*(bool *)found;
}

static bool holds_clips(const char *path) {
    bool found = false;
    spi_folder_list(path, seek_clip, &found);
    return found;
}

static bool refuse_memory(spi_error *error) {
    return spi_fail(error, "there is no memory for the list of files");
}

static bool append(spi_clip_paths *paths, const char *path) {
    char **items = realloc((void *)paths->items, (paths->count + 1) * sizeof *items);
    paths->items = items ? items : paths->items;
    char *copy = items ? spi_copy_text(NULL, path) : NULL;
    if (copy) {
        paths->items[paths->count++] = copy;
    }
    return copy != NULL;
}

static bool add_file(spi_clip_paths *paths, const char *path, spi_error *error) {
    for (size_t i = 0; i < paths->count; i++) {
        if (strcmp(paths->items[i], path) == 0) {
            return true;
        }
    }
    return append(paths, path) || refuse_memory(error);
}

/* ---- Names in order -------------------------------------------------------------------------- */

typedef struct listing {
    spi_clip_paths names;
    bool failed;
} listing;

static bool take_name(void *user, const char *name) {
    listing *self = user;
    self->failed = !append(&self->names, name);
    return !self->failed;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool put_in_order(listing *self, spi_error *error) {
    if (self->names.count > 0) {
        qsort((void *)self->names.items, self->names.count, sizeof *self->names.items, by_bytes);
    }
    return !self->failed || refuse_memory(error);
}

/* ---- Folders and patterns -------------------------------------------------------------------- */

static bool add_entry(spi_clip_paths *paths, const char *folder, const char *name,
                      spi_progress *progress, spi_error *error) {
    char *path = spi_path_join(folder, name);
    if (!path) {
        return refuse_memory(error);
    }
    if (holds_clips(path)) {
        spi_progress_note(progress,
                          "%s is a folder within; its clips count only if you name it too", path);
    }
    bool added = !has_clip_name(name) || !may_be_file(path) || add_file(paths, path, error);
    free(path);
    return added;
}

static bool add_file_or_folder(spi_clip_paths *paths, const char *path, spi_progress *progress,
                               spi_error *error) {
    if (spi_file_examine(path).kind != SPI_FILE_FOLDER) {
        return add_file(paths, path, error);
    }
    listing entries = {0};
    bool added = spi_folder_list(path, take_name, &entries)
                     ? put_in_order(&entries, error)
                     : spi_fail(error, "%s: cannot list it: %s", path, spi_file_failure());
    for (size_t i = 0; added && i < entries.names.count; i++) {
        added = add_entry(paths, path, entries.names.items[i], progress, error);
    }
    spi_clip_paths_free(&entries.names);
    return added && ((paths->count > 0 && holds_clips(path)) ||
                     spi_fail(error,
                              "%s has no .bvh, .fbx, .glb or .gltf file; name the folder "
                              "that the clips are in",
                              path));
}

bool spi_clip_paths_add(spi_clip_paths *paths, const char *path, spi_progress *progress,
                        spi_error *error) {
    listing matches = {0};
    if (!spi_pattern_list(path, take_name, &matches)) {
        return add_file_or_folder(paths, path, progress, error);
    }
    bool added = put_in_order(&matches, error) &&
                 (matches.names.count > 0 || spi_fail(error, "%s matches no file", path));
    for (size_t i = 0; added && i < matches.names.count; i++) {
        char *match = spi_path_beside(path, matches.names.items[i]);
        added = match ? add_file_or_folder(paths, match, progress, error) : refuse_memory(error);
        free(match);
    }
    spi_clip_paths_free(&matches.names);
    return added;
}

void spi_clip_paths_free(spi_clip_paths *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        spi_release(NULL, paths->items[i]);
    }
    free((void *)paths->items);
    *paths = (spi_clip_paths){0};
}
