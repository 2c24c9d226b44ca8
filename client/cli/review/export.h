/* All marks as one table for other programs, in CSV or JSON. docs/animators.md has the columns. */
#ifndef SPI_CLI_EXPORT_H
#define SPI_CLI_EXPORT_H

#include "client/cli/review/marks.h"

/* Whether the path's extension names one of the formats. */
bool spi_export_knows(const char *path);

bool spi_export_write(const char *path, const spi_marks *clips, size_t count, spi_error *error);

#endif
