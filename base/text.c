#include "base/text.h"

#include <stdint.h>
#include <string.h>

/* Reads the character at `text` and returns its size, or 0 if it is not UTF-8. */
static size_t read_character(const char *text, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text[0];
    if (lead < 0x80) {
        *code = lead;
        return 1;
    }
    if (lead < 0xC0 || lead >= 0xF8) {
        return 0;
    }
    size_t size = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    *code = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        uint8_t byte = (uint8_t)text[i];
        if ((byte & 0xC0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (byte & 0x3FU);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < smallest[size] || *code > 0x10FFFF || surrogate ? 0 : size;
}

bool spi_text_is_utf8(const char *text) {
    while (*text) {
        uint32_t code = 0;
        size_t size = read_character(text, &code);
        if (size == 0) {
            return false;
        }
        text += size;
    }
    return true;
}

void spi_text_make_printable(char *text) {
    while (*text) {
        uint32_t code = 0;
        size_t size = read_character(text, &code);
        if (size == 0 || code < 0x20 || (code >= 0x7F && code < 0xA0)) {
            size = size ? size : 1;
            memset(text, '?', size);
        }
        text += size;
    }
}

int spi_text_compare_caseless(const char *a, const char *b) {
    while (*a && spi_ascii_lower(*a) == spi_ascii_lower(*b)) {
        a++;
        b++;
    }
    return (uint8_t)spi_ascii_lower(*a) - (uint8_t)spi_ascii_lower(*b);
}

bool spi_text_starts_alike(const char *a, const char *b, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (spi_ascii_lower(a[i]) != spi_ascii_lower(b[i])) {
            return false;
        }
    }
    return true;
}

const char *spi_text_find_caseless(const char *text, const char *part) {
    size_t part_size = strlen(part);
    for (size_t left = strlen(text); left >= part_size; left--, text++) {
        if (spi_text_starts_alike(text, part, part_size)) {
            return text;
        }
    }
    return NULL;
}

const char *spi_text_find_within(const char *text, size_t size, const char *part) {
    size_t part_size = strlen(part);
    for (size_t at = 0; at + part_size <= size; at++) {
        if (memcmp(text + at, part, part_size) == 0) {
            return text + at;
        }
    }
    return NULL;
}
