/* UTF-8 text that users gave us. Nothing here depends on the locale. */
#ifndef SPI_BASE_TEXT_H
#define SPI_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Whether `text` is UTF-8, with no overlong form, surrogate or code point past U+10FFFF. */
bool spi_text_is_utf8(const char *text);

/* Replaces with '?' each byte of a control character or of broken UTF-8, so that `text` can stand
 * in a log line, a terminal or a protobuf string. */
void spi_text_make_printable(char *text);

/* As strcmp, but ASCII letters compare without case. */
int spi_text_compare_caseless(const char *a, const char *b);

static inline bool spi_text_equal_caseless(const char *a, const char *b) {
    return spi_text_compare_caseless(a, b) == 0;
}

static inline char spi_ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline const char *spi_text_or_empty(const char *text) {
    return text ? text : "";
}

#endif
