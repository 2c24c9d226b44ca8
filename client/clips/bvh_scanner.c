#include "client/clips/bvh_scanner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    MAX_NUMBER_SIZE = 127,
    MAX_QUOTED_SIZE = 40,
    DOS_END_OF_FILE = 0x1a,
};

static const double max_number = 1e9;

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == DOS_END_OF_FILE;
}

static bool is_brace(char c) {
    return c == '{' || c == '}';
}

static bool ends_word(char c) {
    return is_space(c) || is_line_end(c) || is_brace(c) || c == ':';
}

bool spi_bvh_line_goes_on(spi_bvh_scanner *scanner) {
    while (scanner->next < scanner->end && (is_space(*scanner->next) || *scanner->next == ':')) {
        scanner->next++;
    }
    return scanner->next < scanner->end && !is_line_end(*scanner->next);
}

bool spi_bvh_text_goes_on(spi_bvh_scanner *scanner) {
    size_t line = scanner->line;
    while (!spi_bvh_line_goes_on(scanner)) {
        if (scanner->next == scanner->end) {
            scanner->line = line; /* what is missing is blamed on the last line that has words */
            return false;
        }
        bool crlf = scanner->end - scanner->next > 1 && memcmp(scanner->next, "\r\n", 2) == 0;
        scanner->next += crlf ? 2 : 1;
        scanner->line++;
    }
    return true;
}

spi_bvh_word spi_bvh_next_word(spi_bvh_scanner *scanner) {
    if (!spi_bvh_text_goes_on(scanner)) {
        return (spi_bvh_word){"", 0};
    }
    const char *start = scanner->next++;
    while (!is_brace(*start) && scanner->next < scanner->end && !ends_word(*scanner->next)) {
        scanner->next++;
    }
    return (spi_bvh_word){start, (size_t)(scanner->next - start)};
}

/* A brace with more of a word behind it, as in "arm{2}", belongs to the name. */
static bool at_opening_brace(const spi_bvh_scanner *scanner) {
    if (*scanner->next != '{') {
        return false;
    }
    spi_bvh_scanner ahead = *scanner;
    ahead.next++;
    return ahead.next == ahead.end || ends_word(*ahead.next) ||
           spi_bvh_word_is(spi_bvh_next_word(&ahead), "OFFSET");
}

spi_bvh_word spi_bvh_next_name(spi_bvh_scanner *scanner) {
    spi_bvh_line_goes_on(scanner);
    spi_bvh_word name = {scanner->next, 0};
    while (scanner->next < scanner->end && !is_line_end(*scanner->next) &&
           !at_opening_brace(scanner)) {
        if (!is_space(*scanner->next++)) {
            name.size = (size_t)(scanner->next - name.text);
        }
    }
    return name;
}

size_t spi_bvh_skip_line(spi_bvh_scanner *scanner) {
    size_t count = 0;
    for (; spi_bvh_line_goes_on(scanner); count++) {
        spi_bvh_next_word(scanner);
    }
    return count;
}

bool spi_bvh_word_is(spi_bvh_word word, const char *keyword) {
    size_t same = 0;
    while (same < word.size && keyword[same] &&
           spi_ascii_lower(word.text[same]) == spi_ascii_lower(keyword[same])) {
        same++;
    }
    return same == word.size && !keyword[same];
}

static int quoted_size(spi_bvh_word word) {
    return word.size < MAX_QUOTED_SIZE ? (int)word.size : MAX_QUOTED_SIZE;
}

bool spi_bvh_refuse_word(spi_bvh_word word, const char *wanted, spi_error *error) {
    if (word.size == 0) {
        return spi_fail(error, "expected %s, but the file ends; was it cut off?", wanted);
    }
    if (spi_text_find_within(word.text, word.size, "\xc2\xa0")) {
        return spi_fail(error, "expected %s, but found a no-break space; use plain spaces", wanted);
    }
    return spi_fail(error, "expected %s, but found \"%.*s\"", wanted, quoted_size(word), word.text);
}

bool spi_bvh_expect(spi_bvh_scanner *scanner, const char *keyword, spi_error *error) {
    spi_bvh_word word = spi_bvh_next_word(scanner);
    return spi_bvh_word_is(word, keyword) || spi_bvh_refuse_word(word, keyword, error);
}

bool spi_bvh_next_number(spi_bvh_scanner *scanner, const char *what, double *number,
                         spi_error *error) {
    spi_bvh_word word = spi_bvh_next_word(scanner);
    if (word.size == 0 || word.size > MAX_NUMBER_SIZE) {
        return spi_bvh_refuse_word(word, what, error);
    }
    char text[MAX_NUMBER_SIZE + 1];
    memcpy(text, word.text, word.size);
    text[word.size] = '\0';
    char *rest = NULL;
    *number = strtod(text, &rest);
    if (*rest == ',') {
        return spi_fail(error,
                        "\"%s\" has a comma; export with decimal points, not decimal commas, and "
                        "with spaces between numbers",
                        text);
    }
    if (*rest) {
        return spi_bvh_refuse_word(word, what, error);
    }
    return fabs(*number) <= max_number ||
           spi_fail(error, "\"%s\" is not a finite number within ±%.0f", text, max_number);
}
