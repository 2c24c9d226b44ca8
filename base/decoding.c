#include "base/decoding.h"

#include <iconv.h>
#include <string.h>

typedef struct encoding {
    const char *name;
    const char *mark;
    size_t mark_size;
} encoding;

/* UTF-32LE's mark begins as UTF-16LE's does, so it comes first. */
static const encoding MARKED[] = {
    {"UTF-32LE", "\xFF\xFE\0\0", 4},
    {"UTF-32BE", "\0\0\xFE\xFF", 4},
    {"UTF-16LE", "\xFF\xFE", 2},
    {"UTF-16BE", "\xFE\xFF", 2},
};

static const encoding UTF8 = {"UTF-8", "\xEF\xBB\xBF", 3};

static bool has_mark(const encoding *of, const void *bytes, size_t size) {
    return size >= of->mark_size && memcmp(bytes, of->mark, of->mark_size) == 0;
}

static const char *encoding_of(const void *bytes, size_t size) {
    for (size_t i = 0; i < SPI_COUNT(MARKED); i++) {
        if (has_mark(&MARKED[i], bytes, size)) {
            return MARKED[i].name;
        }
    }
    return UTF8.name;
}

static size_t last_line(const char *text) {
    size_t line = 1;
    for (; *text; text++) {
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    }
    return line;
}

bool spi_decode_text(const void *bytes, size_t size, spi_buffer *text, spi_error *error) {
    const char *name = encoding_of(bytes, size);
    size_t room = size + size / 2; /* two bytes of UTF-16 become three at most */
    char *start = (char *)spi_buffer_reserve(text, room + 1);
    if (!start) {
        return spi_fail(error, "there is no memory for the text");
    }
    iconv_t converter = iconv_open(UTF8.name, name);
    if ((intptr_t)converter == -1) {
        return spi_fail(error, "this system's iconv cannot read %s", name);
    }
    char *from = (char *)bytes;
    char *to = start;
    bool whole = size == 0 || iconv(converter, &from, &size, &to, &room) != (size_t)-1;
    iconv_close(converter);
    *to = '\0';
    text->size = (size_t)(to - start);

    if (strlen(start) < text->size) {
        return spi_fail(error,
                        "line %zu: there is a NUL byte, so this is binary, damaged, or UTF-16 with "
                        "no byte order mark; save it as text in UTF-8",
                        last_line(start));
    }
    if (!whole) {
        return spi_fail(error, "line %zu: this is not %s text; save it as text in UTF-8",
                        last_line(start), name);
    }
    while (has_mark(&UTF8, text->bytes, text->size)) {
        spi_buffer_consume(text, UTF8.mark_size);
    }
    text->bytes[text->size] = '\0';
    return true;
}
