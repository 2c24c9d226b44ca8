#include "base/warning.h"

#include "base/system/console.h"

SPI_PRINTF(1, 2) static void print(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    spi_console_print(stderr, format, arguments);
    va_end(arguments);
}

void spi_warn(const char *format, ...) {
    spi_error warning;
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(&warning, format, arguments);
    va_end(arguments);
    print("sixphase: warning: %s\n", warning.message);
}
