#include "client/cli/plot/output_file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

#define DRAFT_NAME ".sixphase-XXXXXX"

/* The functions that take one leave the cause of a failure in errno. */
typedef struct output {
    char place[PATH_MAX];
    char draft[PATH_MAX + sizeof DRAFT_NAME]; /* empty while there is none */
    mode_t mode;
    bool direct;
} output;

static mode_t mode_of_new_files(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool locate(output *out, const char *path) {
    *out = (output){.mode = mode_of_new_files()};
    (void)snprintf(out->place, sizeof out->place, "%s", path);
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT;
    }
    if (S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    out->mode = status.st_mode & 0777;
    out->direct = !S_ISREG(status.st_mode);
    return access(path, W_OK) == 0 && (out->direct || realpath(path, out->place));
}

static FILE *open_draft(output *out) {
    const char *slash = strrchr(out->place, '/');
    int folder_size = slash ? (int)(slash + 1 - out->place) : 0;
    (void)snprintf(out->draft, sizeof out->draft, "%.*s" DRAFT_NAME, folder_size, out->place);
    int descriptor = mkstemp(out->draft);
    if (descriptor < 0) {
        out->draft[0] = '\0';
        return NULL;
    }
    /* Some file systems have no permissions, and the file is still wanted there. */
    (void)fchmod(descriptor, out->mode);
    FILE *file = fdopen(descriptor, "w");
    if (!file) {
        close(descriptor);
    }
    return file;
}

static bool close_whole(const output *out, FILE *file) {
    bool whole = fflush(file) == 0 && !ferror(file) && (out->direct || fsync(fileno(file)) == 0);
    int cause = errno;
    if (fclose(file) != 0) {
        return false;
    }
    errno = cause;
    return whole;
}

static bool give_up(const output *out, const char *path, spi_error *error) {
    spi_fail(error, "cannot write %s: %s", path, strerror(errno));
    if (out->draft[0]) {
        unlink(out->draft);
    }
    return false;
}

bool spi_output_file_check(const char *path, spi_error *error) {
    output out;
    if (!locate(&out, path)) {
        return give_up(&out, path, error);
    }
    if (out.direct) {
        return true;
    }
    FILE *file = open_draft(&out);
    return (file && fclose(file) == 0 && unlink(out.draft) == 0) || give_up(&out, path, error);
}

bool spi_output_file_write(const char *path, void (*fill)(FILE *file, const void *content),
                           const void *content, spi_error *error) {
    output out;
    if (!locate(&out, path)) {
        return give_up(&out, path, error);
    }
    FILE *file = out.direct ? fopen(path, "w") : open_draft(&out);
    if (!file) {
        return give_up(&out, path, error);
    }
    fill(file, content);
    return (close_whole(&out, file) && (out.direct || rename(out.draft, out.place) == 0)) ||
           give_up(&out, path, error);
}

bool spi_output_file_would_replace(const char *path, const char *input) {
    struct stat written;
    struct stat given;
    return path && input && stat(path, &written) == 0 && stat(input, &given) == 0 &&
           S_ISREG(written.st_mode) && written.st_dev == given.st_dev &&
           written.st_ino == given.st_ino;
}

/* Returns the file's own name, or NULL if its folder does not exist. */
static const char *find_folder(const char *path, struct stat *folder) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char place[PATH_MAX];
    (void)snprintf(place, sizeof place, "%.*s.", (int)(name - path), path);
    return stat(place, folder) == 0 ? name : NULL;
}

bool spi_output_files_clash(const char *path, const char *other) {
    if (access(path, F_OK) == 0) {
        return spi_output_file_would_replace(path, other);
    }
    struct stat folder;
    struct stat other_folder;
    const char *name = find_folder(path, &folder);
    const char *other_name = find_folder(other, &other_folder);
    return name && other_name && strcmp(name, other_name) == 0 &&
           folder.st_dev == other_folder.st_dev && folder.st_ino == other_folder.st_ino;
}

bool spi_output_file_is(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && spi_text_equal_caseless(dot, extension);
}
