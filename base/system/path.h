/* The parts of a path, by this system's separators. Nothing here asks the disk. */
#ifndef SPI_BASE_SYSTEM_PATH_H
#define SPI_BASE_SYSTEM_PATH_H

#include <stdbool.h>

bool spi_path_is_separator(char c);

/* What follows the last separator. */
const char *spi_path_name(const char *path);

/* These two give a path that the caller frees, or NULL when memory runs out. */
char *spi_path_join(const char *folder, const char *name);

/* `path` with another last part. */
char *spi_path_beside(const char *path, const char *name);

#endif
