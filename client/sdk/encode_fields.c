#include "client/sdk/encode_fields.h"

#include <string.h>

static bool append(pb_ostream_t *stream, const pb_byte_t *bytes, size_t size) {
    return spi_buffer_append(stream->state, bytes, size);
}

pb_ostream_t spi_appending_stream(spi_buffer *buffer) {
    return (pb_ostream_t){.callback = append, .state = buffer, .max_size = SIZE_MAX};
}

pb_callback_t spi_written_field(spi_field_writer *write, const void *source) {
    return (pb_callback_t){.funcs.encode = write, .arg = (void *)source};
}

static bool write_text_field(pb_ostream_t *stream, const pb_field_t *field, void *const *text) {
    return spi_write_text(stream, field->tag, *text);
}

pb_callback_t spi_text_field(const char *text) {
    return spi_written_field(text && text[0] ? write_text_field : NULL, text);
}

bool spi_write_text(pb_ostream_t *stream, uint32_t tag, const char *text) {
    return pb_encode_tag(stream, PB_WT_STRING, tag) &&
           pb_encode_string(stream, (const pb_byte_t *)text, strlen(text));
}

bool spi_write_message(pb_ostream_t *stream, uint32_t tag, const pb_msgdesc_t *type,
                       const void *message) {
    return pb_encode_tag(stream, PB_WT_STRING, tag) && pb_encode_submessage(stream, type, message);
}
