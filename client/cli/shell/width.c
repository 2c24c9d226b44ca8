#include "client/cli/shell/width.h"

#include <locale.h>
#include <stdbool.h>
#include <wchar.h>

/* Line and paragraph separators, and the marks that reorder the rest of a line. */
static bool disturbs_its_line(unsigned code) {
    return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/* In a locale of our own: the user's may not be installed, and would change how numbers read. */
static int width_of(unsigned code) {
    static locale_t utf8;
    if (!utf8) {
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    }
    locale_t before = uselocale(utf8);
    int width = wcwidth((wchar_t)code);
    uselocale(before);
    return width < 0 ? 1 : width;
}

spi_glyph spi_glyph_at(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return (spi_glyph){1, 1};
    }
    size_t size = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    unsigned code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return (spi_glyph){size, disturbs_its_line(code) ? -1 : width_of(code)};
}
