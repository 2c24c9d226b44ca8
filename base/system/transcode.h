/* Unicode's encodings as UTF-8, by the system's converter. */
#ifndef SPI_BASE_SYSTEM_TRANSCODE_H
#define SPI_BASE_SYSTEM_TRANSCODE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct spi_encoding {
    const char *name; /* such as "UTF-16LE" */
    size_t unit_size; /* 1, 2 or 4 bytes */
    bool big_endian;
} spi_encoding;

typedef enum spi_transcoding {
    SPI_TRANSCODED,
    SPI_TRANSCODED_UNTIL_FAULT,
    SPI_TRANSCODING_UNAVAILABLE, /* the system lacks the converter, or memory */
} spi_transcoding;

/* `size` is below 1 GiB. `out` has room for `*out_size` bytes, at least one and a half times
 * `size`; that becomes the number that were written. */
spi_transcoding spi_transcode(const spi_encoding *from, const void *bytes, size_t size, char *out,
                              size_t *out_size);

#endif
