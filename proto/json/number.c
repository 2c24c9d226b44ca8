#include "proto/json/number.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reads_as_double(const char *text, double value) {
    return strtod(text, NULL) == value;
}

/* Most parsers read a double first, refuse one beyond FLT_MAX, and then round a second time. */
static bool reads_as_float(const char *text, double value) {
    double wide = strtod(text, NULL);
    return fabs(wide) <= FLT_MAX && (float)wide == value && strtof(text, NULL) == value;
}

static void use_decimal_point(char *text) {
    char *separator = text + strspn(text, "-0123456789");
    if (*separator != '\0' && *separator != 'e') {
        const char *fraction = separator + strcspn(separator, "0123456789");
        *separator = '.';
        memmove(separator + 1, fraction, strlen(fraction) + 1);
    }
}

static const char *format(double value, int digits, bool (*reads_back)(const char *, double),
                          char *text) {
    if (isnan(value)) {
        return "\"NaN\"";
    }
    if (isinf(value)) {
        return value > 0 ? "\"Infinity\"" : "\"-Infinity\"";
    }
    if (value == 0) {
        return signbit(value) ? "-0.0" : "0"; /* "-0" would be read as an integer, with no sign */
    }
    do {
        int length = snprintf(text, SPI_JSON_NUMBER_SIZE, "%.*g", digits, value);
        assert(length < SPI_JSON_NUMBER_SIZE);
        (void)length;
    } while (!reads_back(text, value) && ++digits <= DBL_DECIMAL_DIG);
    use_decimal_point(text);
    return text;
}

/* A normal number that needs fewer than FLT_DIG or DBL_DIG digits prints with trailing zeros, which
 * %g drops, so the search can start there. */

const char *spi_json_float(float value, char text[SPI_JSON_NUMBER_SIZE]) {
    return format(value, isnormal(value) ? FLT_DIG : 1, reads_as_float, text);
}

const char *spi_json_double(double value, char text[SPI_JSON_NUMBER_SIZE]) {
    return format(value, isnormal(value) ? DBL_DIG : 1, reads_as_double, text);
}
