/* UTF-8 text that users gave us. Nothing here depends on the locale. */
#ifndef SPI_BASE_TEXT_H
#define SPI_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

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

/* Whether the first `size` bytes are the same but for case. `a` has at least so many. */
bool spi_text_starts_alike(const char *a, const char *b, size_t size);

/* As strstr, but ASCII letters compare without case. */
const char *spi_text_find_caseless(const char *text, const char *part);

/* As strstr, in `size` bytes that need no terminator. */
const char *spi_text_find_within(const char *text, size_t size, const char *part);

/* As strlen, but at most `most`. */
static inline size_t spi_text_size_within(const char *text, size_t most) {
    const char *end = memchr(text, 0, most);
    return end ? (size_t)(end - text) : most;
}

/* As strcpy, but returns where the terminator went. */
static inline char *spi_text_put(char *out, const char *text) {
#if defined(__GLIBC__) && defined(_GNU_SOURCE)
    return stpcpy(out, text);
#else
    size_t size = strlen(text);
    return (char *)memcpy(out, text, size + 1) + size;
#endif
}

static inline char spi_ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline const char *spi_text_or_empty(const char *text) {
    return text ? text : "";
}

#endif
