#include "client/cli/curve/token.h"

#include <stdlib.h>
#include <string.h>

static const char *past_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

/* A quote that is never closed ends with its line. */
static spi_span take_quoted(const char **cursor) {
    const char *start = *cursor + 1;
    const char *end = start;
    while (!strchr("\"\r\n", *end)) {
        end += end[0] == '\\' && end[1] ? 2 : 1;
    }
    *cursor = end + (*end == '"');
    return (spi_span){start, (size_t)(end - start)};
}

static void take_index(const char **cursor, spi_token *token) {
    const char *text = *cursor;
    size_t digits = *text && strchr("([", *text) ? strspn(text + 1, "0123456789") : 0;
    if (digits > 0 && text[digits + 1] && *past_spaces(text + digits + 2) == '=') {
        unsigned long index = strtoul(text + 1, NULL, 10);
        token->indexed = true;
        token->index = index < SPI_CURVE_MAX_TEXT_KEYS ? index : SPI_CURVE_MAX_TEXT_KEYS;
        *cursor += digits + 2;
    }
}

static spi_token take_word(const char **cursor, bool json) {
    spi_token token = {SPI_TOKEN_SCALAR, {*cursor, 0}};
    if (**cursor == '"') {
        token.text = take_quoted(cursor);
    } else {
        token.text.size = strcspn(*cursor, json ? " \t\r\n(){}[],\":" : " \t\r\n(){}[],\"=");
        *cursor += token.text.size;
        take_index(cursor, &token);
    }
    *cursor = past_spaces(*cursor);
    if (**cursor == (json ? ':' : '=')) {
        token.kind = SPI_TOKEN_NAME;
        ++*cursor;
    }
    return token;
}

spi_token spi_token_next(const char **cursor, spi_curve_format format) {
    const char *start = *cursor = past_spaces(*cursor);
    if (!*start) {
        return (spi_token){SPI_TOKEN_END, {start, 0}};
    }
    if (!strchr("({[)}],", *start)) {
        return take_word(cursor, format == SPI_CURVE_JSON);
    }
    ++*cursor;
    if (*start == ',') {
        return (spi_token){SPI_TOKEN_COMMA, {start, 1}};
    }
    return (spi_token){strchr("({[", *start) ? SPI_TOKEN_OPEN : SPI_TOKEN_CLOSE, {start, 1}};
}
