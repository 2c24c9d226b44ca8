#include "client/cli/curve/document.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

void spi_curve_document_free(spi_curve_document *document) {
    spi_buffer_free(&document->text);
    spi_buffer_free(&document->keys);
}

size_t spi_curve_document_key_count(const spi_curve_document *document) {
    return document->keys.size / sizeof(spi_written_key);
}

spi_written_key *spi_curve_document_reach(spi_curve_document *document, size_t index,
                                          spi_error *error) {
    if (index >= SPI_CURVE_MAX_TEXT_KEYS) {
        spi_fail(error, "there are more than %d keys", SPI_CURVE_MAX_TEXT_KEYS);
        return NULL;
    }
    while (spi_curve_document_key_count(document) <= index) {
        if (!spi_buffer_append(&document->keys, &(spi_written_key){0}, sizeof(spi_written_key))) {
            spi_fail(error, "there is no memory for the curve's keys");
            return NULL;
        }
    }
    return (spi_written_key *)document->keys.bytes + index;
}

bool spi_curve_document_blame(const spi_curve_document *document, const char *place,
                              spi_error *error) {
    size_t line = 1;
    for (const char *c = (const char *)document->text.bytes; c < place; c++) {
        line += *c == '\n' || (*c == '\r' && c[1] != '\n');
    }
    spi_error_locate(error, "line %zu", line);
    return false;
}

bool spi_span_is(spi_span text, const char *word) {
    for (size_t i = 0; i < text.size; i++) {
        if (!strchr(" _-", text.start[i]) && spi_ascii_lower(text.start[i]) != *word++) {
            return false;
        }
    }
    return *word == '\0';
}

bool spi_span_number(spi_span text, char decimal_mark, double *number) {
    char digits[SPI_CURVE_NUMBER_SIZE] = {0};
    if (text.size == 0 || text.size >= sizeof digits) {
        return false;
    }
    for (size_t i = 0; i < text.size; i++) {
        if (text.start[i] == decimal_mark) {
            digits[i] = '.';
        } else if (strchr("0123456789+-eE", text.start[i])) {
            digits[i] = text.start[i];
        } else {
            return false;
        }
    }
    char *end;
    *number = strtod(digits, &end);
    return *end == '\0' && isfinite(*number);
}

void spi_curve_number_text(float number, char decimal_mark, char text[SPI_CURVE_NUMBER_SIZE]) {
    int decimals = 0;
    do {
        (void)snprintf(text, SPI_CURVE_NUMBER_SIZE, "%.*f", decimals++, number);
    } while (isfinite(number) && strtof(text, NULL) != number);
    char *point = strchr(text, '.');
    if (point) {
        *point = decimal_mark;
    }
}

spi_key_field spi_key_field_named(spi_span name) {
    static const struct {
        const char *name;
        spi_key_field field;
    } known[] = {
        {"time", SPI_KEY_TIME},
        {"speed", SPI_KEY_TIME},
        {"inputvalue", SPI_KEY_TIME},
        {"value", SPI_KEY_VALUE},
        {"outputvalue", SPI_KEY_VALUE},
        {"arrivetangent", SPI_KEY_ARRIVE_TANGENT},
        {"leavetangent", SPI_KEY_LEAVE_TANGENT},
        {"arrivetangentweight", SPI_KEY_ARRIVE_WEIGHT},
        {"leavetangentweight", SPI_KEY_LEAVE_WEIGHT},
        {"interpolation", SPI_KEY_INTERPOLATION},
        {"interpmode", SPI_KEY_INTERP_MODE},
        {"tangentmode", SPI_KEY_TANGENT_MODE},
        {"tangentweightmode", SPI_KEY_WEIGHT_MODE},
    };
    size_t size = 0;
    while (size < name.size && !strchr("([", name.start[size])) {
        size++;
    }
    for (size_t i = 0; i < SPI_COUNT(known); i++) {
        if (spi_span_is((spi_span){name.start, size}, known[i].name)) {
            return known[i].field;
        }
    }
    return SPI_KEY_UNKNOWN;
}

bool spi_key_check_unknown(spi_span name, spi_error *error) {
    char text[64];
    (void)snprintf(text, sizeof text, "%.*s", SPI_SPAN_SHOWN(name));
    return !(spi_text_find_caseless(text, "tangent") || spi_text_find_caseless(text, "slope")) ||
           spi_fail(error,
                    "\"%s\" would be left uncorrected; call a key's tangents arrive_tangent and "
                    "leave_tangent",
                    text);
}

/* Which of the `count` words a mode is, by its number or by what follows its prefix; or -1. */
static int mode_among(spi_span text, const char *const *words, int count) {
    size_t start = text.size;
    while (start > 0 && !strchr("_:", text.start[start - 1])) {
        start--;
    }
    for (int i = 0; i < count; i++) {
        if (spi_span_is((spi_span){text.start + start, text.size - start}, words[i]) ||
            (text.size == 1 && text.start[0] == '0' + i)) {
            return i;
        }
    }
    return -1;
}

static bool set_interpolation(spi_written_key *key, bool unreal, spi_span text, spi_error *error) {
    static const char *const words[] = {"unspecified", "linear", "constant", "cubic"};
    int first = unreal ? SP_INTERPOLATION_LINEAR : SP_INTERPOLATION_DEFAULT;
    int mode = mode_among(text, words + first, (int)SPI_COUNT(words) - first);
    if (mode < 0) {
        return spi_fail(error, "the interpolation \"%.*s\" is not linear, constant or cubic",
                        SPI_SPAN_SHOWN(text));
    }
    key->interpolation = (sp_interpolation)(first + mode);
    return true;
}

static bool set_number(spi_written_number *number, spi_span text, char decimal_mark,
                       spi_error *error) {
    if (number->text.start) {
        return spi_fail(error, "a key has both %.*s and %.*s for one field",
                        SPI_SPAN_SHOWN(number->text), SPI_SPAN_SHOWN(text));
    }
    if (!spi_span_number(text, decimal_mark, &number->value) || fabs(number->value) > FLT_MAX) {
        return spi_fail(error,
                        "\"%.*s\" is not a plain number that a float can hold; write it as "
                        "1234%c5, with no unit or thousands separator",
                        SPI_SPAN_SHOWN(text), decimal_mark);
    }
    number->text = text;
    return true;
}

bool spi_curve_document_set(spi_curve_document *document, spi_written_key *key, spi_key_field field,
                            spi_span text, spi_error *error) {
    static const char *const tangent_modes[] = {"auto", "user", "break", "none"};
    static const char *const weight_modes[] = {"weightednone"};
    switch (field) {
    case SPI_KEY_INTERPOLATION:
        return set_interpolation(key, false, text, error);
    case SPI_KEY_INTERP_MODE:
        document->in_unreal_terms = true;
        return set_interpolation(key, true, text, error);
    case SPI_KEY_TANGENT_MODE:
        key->set_by_hand = mode_among(text, tangent_modes, SPI_COUNT(tangent_modes)) > 0;
        return true;
    case SPI_KEY_WEIGHT_MODE:
        if (mode_among(text, weight_modes, SPI_COUNT(weight_modes)) < 0) {
            spi_fail(&document->obstacle, "its weighted tangents (%.*s)", SPI_SPAN_SHOWN(text));
        }
        return true;
    case SPI_KEY_UNKNOWN:
        return true;
    default:
        return set_number(&key->numbers[field], text, document->decimal_mark, error);
    }
}
