#include "base/system/transcode.h"

#include <stdint.h>
#include <stdlib.h>
#include <windows.h>

/* Text on its way, as UTF-16. */
typedef struct wide_text {
    wchar_t *units;
    int count;
    bool whole;
} wide_text;

/* Windows does not tell where a fault is, but puts U+FFFD there. */
static void read_utf8(const char *bytes, int size, wide_text *text) {
    text->count =
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, size, text->units, size);
    text->whole = text->count > 0 || size == 0;
    if (!text->whole) {
        int count = MultiByteToWideChar(CP_UTF8, 0, bytes, size, text->units, size);
        while (text->count < count && text->units[text->count] != 0xFFFD) {
            text->count++;
        }
    }
}

static uint32_t unit_at(const spi_encoding *from, const uint8_t *bytes) {
    uint32_t unit = 0;
    for (size_t i = 0; i < from->unit_size; i++) {
        unit = unit << 8 | bytes[from->big_endian ? i : from->unit_size - 1 - i];
    }
    return unit;
}

/* Windows itself reads neither UTF-32 nor the other byte order. */
static void read_units(const spi_encoding *from, const uint8_t *bytes, size_t size,
                       wide_text *text) {
    size_t at = 0;
    for (; size - at >= from->unit_size; at += from->unit_size) {
        uint32_t code = unit_at(from, bytes + at);
        if (from->unit_size == 2 && IS_HIGH_SURROGATE(code) && size - at >= 4 &&
            IS_LOW_SURROGATE(unit_at(from, bytes + at + 2))) {
            at += 2;
            text->units[text->count++] = (wchar_t)code;
            code = unit_at(from, bytes + at);
        } else if (IS_HIGH_SURROGATE(code) || IS_LOW_SURROGATE(code) || code > 0x10FFFF) {
            break;
        } else if (code > 0xFFFF) {
            text->units[text->count++] = (wchar_t)(HIGH_SURROGATE_START + ((code - 0x10000) >> 10));
            code = LOW_SURROGATE_START + (code & 0x3FF);
        }
        text->units[text->count++] = (wchar_t)code;
    }
    text->whole = at == size;
}

spi_transcoding spi_transcode(const spi_encoding *from, const void *bytes, size_t size, char *out,
                              size_t *out_size) {
    wide_text text = {malloc((size + 1) * sizeof *text.units)};
    if (!text.units) {
        return SPI_TRANSCODING_UNAVAILABLE;
    }
    if (from->unit_size == 1) {
        read_utf8(bytes, (int)size, &text);
    } else {
        read_units(from, bytes, size, &text);
    }
    *out_size = (size_t)WideCharToMultiByte(CP_UTF8, 0, text.units, text.count, out, (int)*out_size,
                                            NULL, NULL);
    free(text.units);
    return text.whole ? SPI_TRANSCODED : SPI_TRANSCODED_UNTIL_FAULT;
}
