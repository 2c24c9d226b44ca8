#include "tests/soak/recordings.h"

#include <dirent.h>
#include <limits.h>
#include <unistd.h>

#include "proto/recording/reader.h"
#include "tests/fuzz/require.h"

enum {
    MOST_BYTES = 64 << 20,
    PIECE = 64 << 10,
};

static size_t read_piece(FILE *file, spi_buffer *input) {
    uint8_t *room = spi_buffer_reserve(input, PIECE);
    REQUIRE(room);
    size_t size = fread(room, 1, PIECE, file);
    input->size += size;
    return size;
}

/* Returns its size. */
static uint64_t reap(const char *path, soak_recordings *tally) {
    FILE *file = fopen(path, "re");
    REQUIRE(file);
    spi_recording_reader reader = {0};
    spi_recording_step step = SPI_READ_HUNGRY;
    spi_error error;
    uint64_t ticks = 0;
    while (step != SPI_READ_END && (step != SPI_READ_HUNGRY || read_piece(file, &reader.input))) {
        step = spi_recording_read(&reader, &error);
        ticks += step == SPI_READ_TICK;
        if (step == SPI_READ_FAILED) {
            FAIL(error.message);
        }
    }
    uint64_t size = (uint64_t)ftell(file);
    fclose(file);
    spi_buffer_free(&reader.input);
    if (step == SPI_READ_END) {
        REQUIRE(unlink(path) == 0);
        tally->files++;
        tally->ticks += ticks;
        tally->bytes += size;
    }
    return size;
}

void recordings_reap(const char *folder, soak_recordings *tally) {
    DIR *entries = opendir(folder);
    REQUIRE(entries);
    uint64_t held = 0;
    for (const struct dirent *entry = NULL; (entry = readdir(entries));) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        held += entry->d_name[0] == '.' ? 0 : reap(path, tally);
    }
    closedir(entries);
    REQUIRE(held <= MOST_BYTES);
    tally->most_bytes = held > tally->most_bytes ? held : tally->most_bytes;
}
