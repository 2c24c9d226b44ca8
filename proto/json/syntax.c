#include "proto/json/syntax.h"

#include <string.h>

#include "base/memory.h"

typedef struct span {
    const char *at;
    const char *end;
} span;

typedef struct slip {
    const char *text;
    const char *cause;
} slip;

static const char COMMENT[] = "JSON has no comments; remove this one";
static const char SMART_QUOTE[] = "this is a smart quote; type a straight one (\")";
static const char ODD_SPACE[] = "this is a no-break or invisible space; type a plain one";

/* What never stands outside a string. */
static const slip SLIPS[] = {
    {"//", COMMENT},
    {"/*", COMMENT},
    {"#", COMMENT},
    {"\u201C", SMART_QUOTE},
    {"\u201D", SMART_QUOTE},
    {"\u201E", SMART_QUOTE},
    {"\u2018", SMART_QUOTE},
    {"\u2019", SMART_QUOTE},
    {"\u00A0", ODD_SPACE},
    {"\u200B", ODD_SPACE},
    {"\u3000", ODD_SPACE},
    {"\uFEFF", ODD_SPACE},
    {"\u2212", "this is a typographic minus; type a plain one (-)"},
    {"'", "JSON has no single quotes; use double ones"},
    {"`", "this looks like a Markdown fence; remove it"},
    {"NaN", "NaN is not a JSON number; give a finite one"},
    {"Infinity", "Infinity is not a JSON number; give a finite one"},
};

static bool begins(span text, const char *start) {
    size_t size = strlen(start);
    return (size_t)(text.end - text.at) >= size && memcmp(text.at, start, size) == 0;
}

static span without_space(span text) {
    while (text.at < text.end && *text.at && strchr(" \t\r\n", *text.at)) {
        text.at++;
    }
    return text;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* `rest` is not empty and outside any string, and `before` is the byte that precedes it. */
static const char *slip_at(span rest, char before) {
    for (size_t i = 0; i < SPI_COUNT(SLIPS); i++) {
        if (begins(rest, SLIPS[i].text)) {
            return SLIPS[i].cause;
        }
    }
    span next = {rest.at + 1, rest.end};
    if (*rest.at == ',' && (begins(without_space(next), "}") || begins(without_space(next), "]"))) {
        return "JSON allows no trailing comma; remove it";
    }
    if (*rest.at == '.' && !is_digit(before) && next.at < next.end && is_digit(*next.at)) {
        return "a number needs a digit before its point, as in 0.5";
    }
    return NULL;
}

/* Looks up to the byte at which jansson gave up, and moves `fault` to the first slip. */
static const char *find_slip(span text, const char **fault) {
    bool in_string = false;
    char before = ' ';
    for (const char *at = text.at; at <= *fault && at < text.end; before = *at++) {
        span rest = {at, text.end};
        const char *cause = in_string ? NULL : slip_at(rest, before);
        if (cause) {
            *fault = at;
            return cause;
        }
        if (in_string && *at == '\\' && at + 1 < text.end) {
            at++;
        } else if (*at == '"') {
            in_string = !in_string;
        }
    }
    return NULL;
}

static const char *cure_for(const json_error_t *fault) {
    switch (json_error_code(fault)) {
    case json_error_invalid_utf8:
        return "; save the file as UTF-8";
    case json_error_premature_end_of_input:
        return "; is the file cut short, or a bracket or a quote not closed?";
    case json_error_end_of_input_expected:
        return "; the file must hold one value and nothing after it";
    case json_error_duplicate_key:
        return "; give each field once";
    default:
        break;
    }
    if (strstr(fault->text, "string or '}' expected")) {
        return "; a field's name needs double quotes, and a number a point, not a comma";
    }
    if (strstr(fault->text, "'}' expected") || strstr(fault->text, "']' expected")) {
        return "; is a comma or a bracket missing before it?";
    }
    return strstr(fault->text, "invalid token") ? "; text needs double quotes, and true, false and "
                                                  "null are in lower case"
                                                : "";
}

/* Columns count characters, and a line may end as on any system. */
static void locate(span text, const char *fault, spi_error *error) {
    size_t line = 1;
    size_t column = 1;
    for (const char *at = text.at; at < fault; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            line++;
            column = 1;
        } else if (((unsigned char)at[1] & 0xC0) != 0x80) {
            column++;
        }
    }
    spi_error_locate(error, "line %zu, column %zu", line, column);
}

static void explain(span text, const json_error_t *fault, spi_error *error) {
    if (json_error_code(fault) == json_error_out_of_memory) {
        spi_fail(error, "there is no memory to read it");
        return;
    }
    const char *at = text.at + (fault->position > 0 ? fault->position - 1 : 0);
    at = at < text.end ? at : text.end - 1;
    const char *cause = find_slip(text, &at);
    if (cause) {
        spi_fail(error, "%s", cause);
    } else if (json_error_code(fault) == json_error_null_character) {
        spi_fail(error, "text cannot hold \\u0000; remove it");
    } else {
        spi_fail(error, "%s%s", fault->text, cure_for(fault));
    }
    locate(text, at, error);
}

static bool check_kind(span text, spi_error *error) {
    if (without_space(text).at == text.end) {
        return spi_fail(error, "it is empty; the least that it can hold is {}");
    }
    return !begins(text, "{\\rtf") ||
           spi_fail(error, "it is rich text (RTF); save it as plain text");
}

json_t *spi_json_load(const char *text, size_t size, spi_error *error) {
    if (size > SPI_JSON_MAX_SIZE) {
        spi_fail(error, "it is over the limit of %d MiB", SPI_JSON_MAX_SIZE >> 20);
        return NULL;
    }
    const char *start = size > 0 ? text : "";
    span all = {start, start + size};
    if (!check_kind(all, error)) {
        return NULL;
    }
    json_error_t fault;
    json_t *value = json_loadb(all.at, (size_t)(all.end - all.at),
                               JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &fault);
    if (!value) {
        explain(all, &fault, error);
    }
    return value;
}
