/* The sentence that goes with a failure. */
#ifndef SPI_BASE_ERROR_H
#define SPI_BASE_ERROR_H

#include <stdarg.h>
#include <stdbool.h>

/* To MinGW's GCC, plain `printf` means Microsoft's, which lacks %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define SPI_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define SPI_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define SPI_PRINTF(string, first)
#endif

/* Filled only on failure. The message is always one line of valid UTF-8, whatever went into it:
 * it starts in lower case, names the cause and, where there is one, the cure. */
typedef struct spi_error {
    char message[1024];
} spi_error;

/* Sets the message and returns false, so that a failure is one statement. `error` may be NULL. */
bool spi_fail(spi_error *error, const char *format, ...) SPI_PRINTF(2, 3);
void spi_fail_with_list(spi_error *error, const char *format, va_list arguments) SPI_PRINTF(2, 0);

/* Puts where it happened, and a colon, before the message. `error` may be NULL. */
void spi_error_locate(spi_error *error, const char *format, ...) SPI_PRINTF(2, 3);

#endif
