#include "base/error.h"

#include <stdio.h>

#include "base/text.h"

void spi_fail_with_list(spi_error *error, const char *format, va_list arguments) {
    if (!error) {
        return;
    }
    spi_error filled; /* apart from `error`, whose message may be one of the arguments */
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    spi_text_make_printable(filled.message);
    *error = filled;
}

bool spi_fail(spi_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(error, format, arguments);
    va_end(arguments);
    return false;
}

void spi_error_locate(spi_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    spi_error place;
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(&place, format, arguments);
    va_end(arguments);
    spi_fail(error, "%s: %s", place.message, error->message);
}
