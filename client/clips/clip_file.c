#include "client/clips/clip_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/buffer.h"
#include "base/text.h"
#include "client/clips/bvh.h"

enum {
    READ_SIZE = 1 << 16
};

static bool refuse_size(spi_error *error) {
    return spi_fail(error, "the file is over the limit of %d MiB; split the clip",
                    SPI_CLIP_MAX_FILE_SIZE >> 20);
}

static bool read_stream(FILE *stream, spi_buffer *content, spi_error *error) {
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && status.st_size > SPI_CLIP_MAX_FILE_SIZE) {
        return refuse_size(error);
    }
    while (!feof(stream)) {
        uint8_t *room = spi_buffer_reserve(content, READ_SIZE);
        if (!room) {
            return spi_fail(error, "there is no memory for the file");
        }
        content->size += fread(room, 1, READ_SIZE, stream);
        if (ferror(stream)) {
            return spi_fail(error, "cannot read it: %s", strerror(errno));
        }
        if (content->size > SPI_CLIP_MAX_FILE_SIZE) {
            return refuse_size(error);
        }
    }
    return true;
}

static bool read_file(const char *path, spi_buffer *content, spi_error *error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        return spi_fail(error, "cannot open it: %s", strerror(errno));
    }
    bool done = read_stream(stream, content, error);
    fclose(stream);
    return done;
}

/* The file's name without its folder and extension, or NULL. */
static char *name_after(const char *path) {
    const char *slash = strrchr(path, '/');
    char *name = spi_copy_text(NULL, slash ? slash + 1 : path);
    if (name) {
        char *dot = strrchr(name, '.');
        if (dot && dot != name) {
            *dot = '\0';
        }
        spi_text_make_printable(name);
    }
    return name;
}

static bool import_bvh(const char *path, const spi_buffer *content, spi_clip_file *file,
                       spi_error *error) {
    file->clips = spi_allocate_zeroed(NULL, 1, sizeof(spi_clip));
    if (!file->clips) {
        return spi_fail(error, "there is no memory for the clip");
    }
    file->clip_count = 1;
    if (!spi_bvh_read((const char *)content->bytes, content->size, file->clips, error)) {
        return false;
    }
    file->clips->name = name_after(path);
    return file->clips->name || spi_fail(error, "there is no memory for the clip's name");
}

bool spi_clip_file_load(const char *path, spi_clip_file *file, spi_error *error) {
    *file = (spi_clip_file){0};
    spi_buffer content = {0};
    bool loaded = read_file(path, &content, error) && import_bvh(path, &content, file, error);
    spi_buffer_free(&content);
    if (!loaded) {
        spi_clip_file_free(file);
        spi_error_locate(error, "%s", path);
    }
    return loaded;
}

void spi_clip_file_free(spi_clip_file *file) {
    for (size_t i = 0; i < file->clip_count; i++) {
        spi_clip_free(&file->clips[i]);
    }
    spi_release(NULL, file->clips);
    *file = (spi_clip_file){0};
}
