#include "core/hits/words.h"

#include <string.h>

#include "base/text.h"

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

spi_word spi_word_first(const char *text) {
    while (*text && !is_upper(*text) && !is_lower(*text)) {
        text++;
    }
    size_t size = 0;
    while (is_upper(text[size])) {
        size++;
    }
    if (size > 1 && is_lower(text[size])) {
        return (spi_word){text, size - 1}; /* "RMAttack" is "RM" and "Attack" */
    }
    while (is_lower(text[size])) {
        size++;
    }
    return (spi_word){text, size};
}

static bool starts_as(spi_word word, const char *pattern, size_t length) {
    size_t same = 0;
    while (same < word.size && spi_ascii_lower(word.text[same]) == pattern[same]) {
        same++;
    }
    return pattern[same] == '*' || (same == word.size && same == length);
}

static bool matches(spi_word word, const char *pattern, size_t length) {
    if (*pattern != '*') {
        return starts_as(word, pattern, length);
    }
    for (; word.size > 0; word.text++, word.size--) {
        if (starts_as(word, pattern + 1, length - 1)) {
            return true;
        }
    }
    return false;
}

bool spi_word_is_among(spi_word word, const char *list) {
    while (*list) {
        size_t length = strcspn(list, " ");
        if (matches(word, list, length)) {
            return true;
        }
        list += length + (list[length] == ' ');
    }
    return false;
}

bool spi_words_include(const char *text, const char *list) {
    for (spi_word word = spi_word_first(text); word.size > 0; word = spi_word_next(word)) {
        if (spi_word_is_among(word, list)) {
            return true;
        }
    }
    return false;
}
