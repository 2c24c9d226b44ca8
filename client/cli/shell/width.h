/* How many columns of a terminal a character takes. */
#ifndef SPI_CLI_WIDTH_H
#define SPI_CLI_WIDTH_H

#include <stddef.h>

typedef struct spi_glyph {
    size_t size; /* in bytes */
    int width;   /* 2 for Korean or an emoji, 0 for an accent; -1 if it would disturb its line */
} spi_glyph;

/* The first character of `text`, which is valid UTF-8 and not empty. */
spi_glyph spi_glyph_at(const char *text);

#endif
