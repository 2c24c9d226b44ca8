/* A profile from a JSON file, a compiled file or a preset. docs/animators.md has the format. */
#ifndef SPI_CLI_PROFILE_FILE_H
#define SPI_CLI_PROFILE_FILE_H

#include "client/clips/motion/performance.h"
#include "core/model/profile.h"
#include "proto/messages/arena.h"
#include "sixphase/v1/profile.pb-c.h"

/* It owns all that it points to, and borrows nothing. A zeroed one can be freed. */
typedef struct spi_profile_file {
    Sixphase__V1__Profile *message; /* as written, but for its name and what a clip gave it */
    spi_profile *profile;           /* checked, with every default filled in */
    const uint8_t *bytes;           /* the serialized message, which the SDK loads */
    size_t size;
    spi_arena arena;
} spi_profile_file;

/* `source` is a preset's name, or else a path, which may be a pipe. A profile with no name is named
 * after its source: open sessions with `file->profile->name`.
 *
 * `performance` is the clip that it will be played with, or NULL. It gives the up axis, units and
 * height that the profile leaves out, and its skeleton to a profile with no skeleton, regions or
 * feet. It must have every required bone.
 *
 * On failure `file` is empty, and the message begins with the source. */
bool spi_profile_file_load(const char *source, const spi_performance *performance,
                           spi_profile_file *file, spi_error *error);

/* The same, from the content of such a file. `source` only names it. */
bool spi_profile_file_read(const char *source, const void *content, size_t size,
                           const spi_performance *performance, spi_profile_file *file,
                           spi_error *error);

void spi_profile_file_free(spi_profile_file *file);

#endif
