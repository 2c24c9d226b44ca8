#include "base/decoding.h"

#include <string.h>

#include "base/system/transcode.h"

typedef struct encoding {
    spi_encoding form;
    const char *mark;
    size_t mark_size;
} encoding;

/* UTF-32LE's mark begins as UTF-16LE's does, so it comes first. */
static const encoding MARKED[] = {
    {{"UTF-32LE", 4}, "\xFF\xFE\0\0", 4},
    {{"UTF-32BE", 4, true}, "\0\0\xFE\xFF", 4},
    {{"UTF-16LE", 2}, "\xFF\xFE", 2},
    {{"UTF-16BE", 2, true}, "\xFE\xFF", 2},
};

static const encoding UTF8 = {{"UTF-8", 1}, "\xEF\xBB\xBF", 3};

static bool has_mark(const encoding *of, const void *bytes, size_t size) {
    return size >= of->mark_size && memcmp(bytes, of->mark, of->mark_size) == 0;
}

static const spi_encoding *encoding_of(const void *bytes, size_t size) {
    for (size_t i = 0; i < SPI_COUNT(MARKED); i++) {
        if (has_mark(&MARKED[i], bytes, size)) {
            return &MARKED[i].form;
        }
    }
    return &UTF8.form;
}

static size_t last_line(const char *text) {
    size_t line = 1;
    for (; *text; text++) {
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    }
    return line;
}

bool spi_decode_text(const void *bytes, size_t size, spi_buffer *text, spi_error *error) {
    const spi_encoding *form = encoding_of(bytes, size);
    size_t room = size + size / 2; /* two bytes of UTF-16 become three at most */
    char *start = (char *)spi_buffer_reserve(text, room + 1);
    if (!start) {
        return spi_fail(error, "there is no memory for the text");
    }
    spi_transcoding result = spi_transcode(form, bytes, size, start, &room);
    if (result == SPI_TRANSCODING_UNAVAILABLE) {
        return spi_fail(error, "this system cannot convert %s", form->name);
    }
    text->size = room;
    start[text->size] = '\0';

    if (strlen(start) < text->size) {
        return spi_fail(error,
                        "line %zu: there is a NUL byte, so this is binary, damaged, or UTF-16 with "
                        "no byte order mark; save it as text in UTF-8",
                        last_line(start));
    }
    if (result != SPI_TRANSCODED) {
        return spi_fail(error, "line %zu: this is not %s text; save it as text in UTF-8",
                        last_line(start), form->name);
    }
    while (has_mark(&UTF8, text->bytes, text->size)) {
        spi_buffer_consume(text, UTF8.mark_size);
    }
    text->bytes[text->size] = '\0';
    return true;
}
