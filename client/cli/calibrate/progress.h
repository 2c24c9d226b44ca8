/* What a calibration says on standard error while it works. */
#ifndef SPI_CLI_PROGRESS_H
#define SPI_CLI_PROGRESS_H

#include "client/cli/shell/terminal.h"

typedef struct spi_progress {
    spi_terminal terminal;
    bool showing; /* a step, which the next line takes the place of */
} spi_progress;

/* "Reading 3 of 40: walk.fbx", for `index` 2. A single file needs no such line, and gets none. */
void spi_progress_step(spi_progress *progress, const char *verb, size_t index, size_t count,
                       const char *path);

/* A line that stays. It may hold a user's text. */
void spi_progress_note(spi_progress *progress, const char *format, ...) SPI_PRINTF(2, 3);

/* Takes the last step off a screen. */
void spi_progress_clear(spi_progress *progress);

#endif
