/* A file that is written whole or not at all: beside its place, and then renamed into it.
 *
 * A symbolic link to a file is followed, and on POSIX a file that is replaced keeps its
 * permissions. A pipe or a device is written directly. */
#ifndef SPI_CLI_OUTPUT_FILE_H
#define SPI_CLI_OUTPUT_FILE_H

#include <stdio.h>

#include "base/error.h"

/* Whether `path` could be written now, so that a mistake shows before long work. Leaves nothing. */
bool spi_output_file_check(const char *path, spi_error *error);

/* Whether writing `path` would replace the file at `input`, by any name. Either may be NULL. */
bool spi_output_file_would_replace(const char *path, const char *input);

/* The same, for a file that may be yet to be written too. Neither is NULL. */
bool spi_output_files_clash(const char *path, const char *other);

/* Whether `path` has this extension, such as ".csv", in any case. */
bool spi_output_file_is(const char *path, const char *extension);

/* `fill` need not check its writes. After a failure, whatever was at `path` is still there. */
bool spi_output_file_write(const char *path, void (*fill)(FILE *file, const void *content),
                           const void *content, spi_error *error);

#endif
