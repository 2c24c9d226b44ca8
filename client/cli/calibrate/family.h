/* Files of one character. Exports of it with and without a skin differ by some bones, mostly those
 * at the ends of chains. */
#ifndef SPI_CLI_FAMILY_H
#define SPI_CLI_FAMILY_H

#include "client/clips/motion/clip.h"

typedef struct spi_family {
    spi_clip founder; /* a few frames of its first member */
    size_t members;
    size_t *holders; /* for each of the founder's bones, the members that have it */
} spi_family;

/* Starts it with no members. Free it also after a failure. */
bool spi_family_found(spi_family *family, const spi_clip *clip, spi_error *error);

/* Whether the clip has about the same bones, of about the same size. If not, it says why. */
bool spi_family_fits(const spi_family *family, const spi_clip *clip, spi_error *error);

void spi_family_join(spi_family *family, const spi_clip *clip);

/* Whether the clip has every bone that the family shares. The founder has. */
bool spi_family_is_typical(const spi_family *family, const spi_clip *clip);

/* Fills an empty clip with the shared bones of a typical one, in at most 128 of its frames. Free it
 * also after a failure. */
bool spi_family_sketch(const spi_family *family, const spi_clip *clip, spi_clip *sketch,
                       spi_error *error);

void spi_family_free(spi_family *family);

#endif
