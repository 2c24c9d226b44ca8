#include "client/clips/fbx/ascii.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_NUMBER_SIZE = 400, /* the greatest double, written out, has 309 digits */
    MAX_INTEGER_DIGITS = 20,
};

typedef struct scanner {
    const char *start;
    const char *at;
    const char *end;
    spi_error *error;
} scanner;

static scanner scanner_of(spi_fbx_text text, spi_error *error) {
    return (scanner){text.bytes, text.bytes, text.bytes + text.size, error};
}

static bool unexpected(const scanner *from, const char *what) {
    size_t line = 1;
    for (const char *c = from->start; c < from->at; c++) {
        line += *c == '\n';
    }
    return spi_fail(from->error,
                    "the FBX is damaged or cut off at line %zu, where %s; copy or export it again",
                    line, what);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Commas say nothing that the values do not. */
static bool is_blank(char c) {
    return (unsigned char)c <= ' ' || c == ',';
}

static bool ends_word(char c) {
    return is_blank(c) || c == ':' || c == ';' || c == '"' || c == '{' || c == '}';
}

static bool accept(scanner *from, const char *text) {
    size_t size = strlen(text);
    bool found = (size_t)(from->end - from->at) >= size && memcmp(from->at, text, size) == 0;
    from->at += found ? size : 0;
    return found;
}

/* Takes what comes before the next `mark`, and passes that too. */
static bool take_until(scanner *from, char mark, spi_fbx_text *text) {
    const char *found = memchr(from->at, mark, (size_t)(from->end - from->at));
    if (found) {
        *text = (spi_fbx_text){from->at, (size_t)(found - from->at)};
        from->at = found + 1;
    }
    return found != NULL;
}

/* And comments. Returns whether anything follows. */
static bool skip_blanks(scanner *from) {
    for (bool in_comment = false; from->at < from->end; from->at++) {
        char c = *from->at;
        in_comment = c == ';' || (in_comment && c != '\n' && c != '\r');
        if (!in_comment && !is_blank(c)) {
            return true;
        }
    }
    return false;
}

static spi_fbx_text take_word(scanner *from) {
    const char *start = from->at;
    while (from->at < from->end && !ends_word(*from->at)) {
        from->at++;
    }
    return (spi_fbx_text){start, (size_t)(from->at - start)};
}

/* Modulo 2^64, since ids are written both with a sign and without. */
static bool parse_integer(spi_fbx_text word, int64_t *integer) {
    size_t sign = word.size > 0 && word.bytes[0] == '-';
    if (word.size == sign || word.size > MAX_INTEGER_DIGITS) {
        return false;
    }
    uint64_t magnitude = 0;
    for (size_t i = sign; i < word.size; i++) {
        if (!is_digit(word.bytes[i])) {
            return false;
        }
        magnitude = magnitude * 10 + (uint64_t)(word.bytes[i] - '0');
    }
    *integer = (int64_t)(sign ? 0 - magnitude : magnitude);
    return true;
}

static bool parse_real(spi_fbx_text word, double *real) {
    if (word.size == 0 || word.size > MAX_NUMBER_SIZE) {
        return false;
    }
    char digits[MAX_NUMBER_SIZE + 1];
    memcpy(digits, word.bytes, word.size);
    digits[word.size] = '\0';
    char *rest;
    *real = strtod(digits, &rest);
    if (*rest == '#') { /* Windows writes 1.#INF and -1.#IND */
        *real = NAN;
        return rest > digits;
    }
    return *rest == '\0';
}

static spi_fbx_value value_of(spi_fbx_text word) {
    spi_fbx_value value = {SPI_FBX_INTEGER};
    if (parse_integer(word, &value.integer)) {
        return value;
    }
    value.form = SPI_FBX_REAL;
    return parse_real(word, &value.real) ? value : (spi_fbx_value){SPI_FBX_TEXT, .text = word};
}

/* What follows the star of `*3 { a: 1,2,3 }`. */
static bool take_array(scanner *from, spi_fbx_value *array) {
    int64_t count;
    if (!parse_integer(take_word(from), &count) || count < 0 || count > UINT32_MAX) {
        return unexpected(from, "an array has no count");
    }
    *array = (spi_fbx_value){SPI_FBX_ASCII_ARRAY, .count = (uint32_t)count};
    return (skip_blanks(from) && accept(from, "{") && take_until(from, '}', &array->text)) ||
           unexpected(from, "an array lacks a brace");
}

/* Takes a value if one comes next, and says whether it did. */
static bool take_value(scanner *from, spi_fbx_value *value, bool *found) {
    *found = true;
    if (accept(from, "\"")) {
        value->form = SPI_FBX_TEXT;
        return take_until(from, '"', &value->text) || unexpected(from, "a string does not end");
    }
    if (accept(from, "*")) {
        return take_array(from, value);
    }
    spi_fbx_text word = take_word(from);
    if (word.size == 0 || accept(from, ":")) {
        from->at = word.bytes;
        *found = false;
    } else {
        *value = value_of(word);
    }
    return true;
}

/* Its name and its values, up to its children. */
static bool take_record(scanner *from, int depth, spi_fbx_document *document) {
    spi_fbx_text name = take_word(from);
    if (name.size == 0 || !accept(from, ":")) {
        return unexpected(from, "a name and a colon are due");
    }
    if (!skip_blanks(from)) {
        return unexpected(from, "a value or a brace is due");
    }
    bool taken = spi_fbx_add_record(document, depth, name, from->error);
    for (bool found = true; taken && found && skip_blanks(from);) {
        spi_fbx_value value = {0};
        taken = take_value(from, &value, &found) &&
                (!found || spi_fbx_add_value(document, value, from->error));
    }
    return taken && spi_fbx_end_values(document, from->error);
}

static bool take_records(scanner *from, spi_fbx_document *document) {
    int depth = 0;
    while (skip_blanks(from)) {
        if (depth > 0 && accept(from, "}")) {
            depth--;
        } else if (take_record(from, depth, document)) {
            depth += accept(from, "{");
        } else {
            return false;
        }
    }
    return depth == 0 || unexpected(from, "a closing brace is due");
}

/* From a first line such as "; FBX 6.1.0 project file", or 0. */
static int version_in_comment(scanner from) {
    bool found = accept(&from, "; FBX ") && from.end - from.at >= 3 && is_digit(from.at[0]) &&
                 from.at[1] == '.' && is_digit(from.at[2]);
    return found ? (from.at[0] - '0') * 1000 + (from.at[2] - '0') * 100 : 0;
}

bool spi_fbx_parse_ascii(spi_fbx_document *document, const uint8_t *bytes, size_t size,
                         spi_error *error) {
    scanner from = scanner_of((spi_fbx_text){(const char *)bytes, size}, error);
    accept(&from, "\xEF\xBB\xBF");
    int commented = version_in_comment(from);
    bool parsed = take_records(&from, document);
    const spi_fbx_record *header = spi_fbx_child(&document->root, "FBXHeaderExtension");
    document->version = spi_fbx_integer_at(spi_fbx_child(header, "FBXVersion"), 0, commented);
    return parsed;
}

static bool take_number(scanner *from, double *number) {
    skip_blanks(from);
    return parse_real(take_word(from), number);
}

bool spi_fbx_ascii_numbers(spi_fbx_text text, double *numbers, size_t count) {
    scanner from = scanner_of(text, NULL);
    skip_blanks(&from);
    accept(&from, "a:");
    size_t taken = 0;
    while (taken < count && take_number(&from, &numbers[taken])) {
        taken++;
    }
    return taken == count && !skip_blanks(&from);
}
