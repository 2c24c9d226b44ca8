#include "client/sdk/decode_fields.h"

#include <string.h>

static bool read_bytes(pb_istream_t *stream, pb_byte_t *to, size_t count) {
    memcpy(to, stream->state, count);
    stream->state = (pb_byte_t *)stream->state + count;
    return true;
}

pb_istream_t spi_in_place_stream(uint8_t *bytes, size_t size) {
    return (pb_istream_t){.callback = read_bytes, .state = bytes, .bytes_left = size};
}

bool spi_is_delimited(const pb_istream_t *stream) {
    return stream->callback == read_bytes;
}

char *spi_terminate_text(char *start, size_t size) {
    char *text = memmove(start - 1, start, size);
    text[size] = '\0';
    return text;
}

bool spi_read_text(pb_istream_t *stream, const char **text) {
    if (!spi_is_delimited(stream)) {
        return false;
    }
    char *start = stream->state;
    size_t size = stream->bytes_left;
    if (memchr(start, '\0', size)) {
        PB_RETURN_ERROR(stream, "a string holds a NUL");
    }
    stream->state = start + size;
    stream->bytes_left = 0;
    *text = spi_terminate_text(start, size);
    return true;
}

static bool read_text_field(pb_istream_t *stream, const pb_field_t *field, void **target) {
    (void)field;
    return spi_read_text(stream, (const char **)*target);
}

pb_callback_t spi_text_into(const char **text) {
    *text = "";
    return (pb_callback_t){.funcs.decode = read_text_field, .arg = (void *)text};
}
