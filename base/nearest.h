/* Finds what a user meant by a mistyped word. */
#ifndef SPI_BASE_NEAREST_H
#define SPI_BASE_NEAREST_H

#include <stddef.h>

/* Set `typed`, offer each valid word, then read `word`. All are borrowed. */
typedef struct spi_nearest {
    const char *typed;
    const char *word; /* the nearest so far; NULL while none is near enough to suggest */
    size_t distance;
} spi_nearest;

/* Case is ignored, and the start of a word is near it. Of two that are as near, the first counts.
 */
void spi_nearest_offer(spi_nearest *nearest, const char *word);

#endif
