/* What the decoders share: a stream over bytes of our own, whose strings stay where they lie. */
#ifndef SPI_SDK_DECODE_FIELDS_H
#define SPI_SDK_DECODE_FIELDS_H

#include <pb_decode.h>

pb_istream_t spi_in_place_stream(uint8_t *bytes, size_t size);

/* Whether a callback was given a string or a message. nanopb calls it
 * for any wire type, and gives a number as a stream over its own stack. */
bool spi_is_delimited(const pb_istream_t *stream);

/* A string follows its length, which has been read. Moving it onto that makes room for its NUL. */
char *spi_terminate_text(char *start, size_t size);

/* In a callback, takes the whole stream as a string, and terminates it where it lies: those bytes
 * cannot be decoded again. Refuses one that holds a NUL. */
bool spi_read_text(pb_istream_t *stream, const char **text);

/* A field that is read so. `*text` is "" until then. */
pb_callback_t spi_text_into(const char **text);

#endif
