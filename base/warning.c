#include "base/warning.h"

#include <stdio.h>

void spi_warn(const char *format, ...) {
    spi_error warning;
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(&warning, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "sixphase: warning: %s\n", warning.message);
}
