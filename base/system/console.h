/* The standard streams, and the console or terminal that they may lead to. Text is UTF-8, and a
 * pipe or a file gets its very bytes. */
#ifndef SPI_BASE_SYSTEM_CONSOLE_H
#define SPI_BASE_SYSTEM_CONSOLE_H

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

/* Call it first. From then on, a stream or a pipe that is closed only fails a write. */
void spi_console_prepare(void);

typedef struct spi_console {
    bool present; /* and not a pipe or a file */
    bool obeys_escapes;
    int columns; /* 0 if not known */
    int rows;
} spi_console;

spi_console spi_console_of(FILE *file);

/* Whether output may go beyond ASCII, wherever it leads. */
bool spi_console_takes_unicode(void);

/* The columns that a character beyond ASCII fills: 2 for Korean or an emoji, 0 for an accent. */
int spi_console_width_of(uint32_t code);

/* As vfprintf and fflush. Both return 0 or an errno, which is EPIPE if the reader has left. */
int spi_console_print(FILE *file, const char *format, va_list arguments) SPI_PRINTF(2, 0);
int spi_console_flush(FILE *file);

#endif
