#include "client/cli/plot/output_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/system/files.h"
#include "base/system/path.h"
#include "base/text.h"

/* The functions that take one leave the cause of a failure in errno. */
typedef struct output {
    char *place; /* NULL for a stream, which is written directly */
    char *draft; /* NULL while there is none */
} output;

static bool locate(output *out, const char *path) {
    switch (spi_file_examine(path).kind) {
    case SPI_FILE_UNKNOWN:
        out->place = errno == ENOENT ? spi_copy_text(NULL, path) : NULL;
        break;
    case SPI_FILE_REGULAR:
        out->place = spi_file_is_writable(path) ? spi_file_resolve(path) : NULL;
        break;
    case SPI_FILE_FOLDER:
        errno = EISDIR;
        break;
    case SPI_FILE_STREAM:
        return spi_file_is_writable(path);
    }
    return out->place != NULL;
}

static FILE *open_draft(output *out) {
    char *draft = spi_path_beside(out->place, ".sixphase-XXXXXX");
    FILE *file = draft ? spi_file_create_draft(draft, out->place) : NULL;
    if (file) {
        out->draft = draft;
    } else {
        free(draft);
    }
    return file;
}

static bool close_whole(const output *out, FILE *file) {
    bool whole = fflush(file) == 0 && !ferror(file) && (!out->draft || spi_file_sync(file));
    int cause = errno;
    if (fclose(file) != 0) {
        return false;
    }
    errno = cause;
    return whole;
}

static bool finish(output *out, bool succeeded, const char *path, spi_error *error) {
    if (!succeeded) {
        spi_fail(error, "cannot write %s: %s", path, spi_file_failure());
        if (out->draft) {
            spi_file_remove(out->draft);
        }
    }
    free(out->place);
    free(out->draft);
    return succeeded;
}

static bool try_draft(output *out) {
    FILE *file = open_draft(out);
    return file && fclose(file) == 0 && spi_file_remove(out->draft);
}

bool spi_output_file_check(const char *path, spi_error *error) {
    output out = {0};
    return finish(&out, locate(&out, path) && (!out.place || try_draft(&out)), path, error);
}

bool spi_output_file_write(const char *path, void (*fill)(FILE *file, const void *content),
                           const void *content, spi_error *error) {
    output out = {0};
    FILE *file = NULL;
    if (locate(&out, path)) {
        file = out.place ? open_draft(&out) : spi_file_create(path);
    }
    if (!file) {
        return finish(&out, false, path, error);
    }
    fill(file, content);
    bool written =
        close_whole(&out, file) && (!out.place || spi_file_replace(out.place, out.draft));
    return finish(&out, written, path, error);
}

bool spi_output_file_would_replace(const char *path, const char *input) {
    return path && input && spi_file_examine(path).kind == SPI_FILE_REGULAR &&
           spi_files_are_same(path, input);
}

bool spi_output_files_clash(const char *path, const char *other) {
    if (spi_file_examine(path).kind != SPI_FILE_UNKNOWN) {
        return spi_output_file_would_replace(path, other);
    }
    char *folder = spi_path_beside(path, ".");
    char *other_folder = spi_path_beside(other, ".");
    bool clash = folder && other_folder && spi_files_are_same(folder, other_folder) &&
                 spi_file_names_match(spi_path_name(path), spi_path_name(other));
    free(folder);
    free(other_folder);
    return clash;
}

bool spi_output_file_is(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && spi_text_equal_caseless(dot, extension);
}
