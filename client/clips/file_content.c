#include "client/clips/file_content.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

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

bool spi_file_content_read(const char *path, spi_buffer *content, spi_error *error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        return spi_fail(error, "cannot open it: %s", strerror(errno));
    }
    bool done = read_stream(stream, content, error);
    fclose(stream);
    return done;
}
