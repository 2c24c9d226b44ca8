/* The pieces of nanopb's encoding that profiles and commands share. */
#ifndef SPI_SDK_ENCODE_FIELDS_H
#define SPI_SDK_ENCODE_FIELDS_H

#include <pb_encode.h>

#include "base/buffer.h"

typedef bool spi_field_writer(pb_ostream_t *stream, const pb_field_t *field, void *const *source);

/* A stream that appends to `buffer`, and fails only when memory runs out. */
pb_ostream_t spi_appending_stream(spi_buffer *buffer);

/* A field that `write` makes from `source`, which it only reads. */
pb_callback_t spi_written_field(spi_field_writer *write, const void *source);

/* A string field, which is left out if `text` is NULL or empty. */
pb_callback_t spi_text_field(const char *text);

bool spi_write_text(pb_ostream_t *stream, uint32_t tag, const char *text);
bool spi_write_message(pb_ostream_t *stream, uint32_t tag, const pb_msgdesc_t *type,
                       const void *message);

#endif
