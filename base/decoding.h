/* A file's bytes as text. A byte order mark tells the encoding, and without one it is UTF-8. */
#ifndef SPI_BASE_DECODING_H
#define SPI_BASE_DECODING_H

#include "base/buffer.h"
#include "base/error.h"

/* Fills the empty `text` with UTF-8 that has no mark, and no NUL but one after its size. A refusal
 * has the line. The caller frees `text` either way. */
bool spi_decode_text(const void *bytes, size_t size, spi_buffer *text, spi_error *error);

#endif
