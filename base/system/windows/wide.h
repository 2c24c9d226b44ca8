/* Between our UTF-8 and the UTF-16 that Windows takes. The caller frees each result. NULL leaves
 * its cause in errno. */
#ifndef SPI_BASE_SYSTEM_WINDOWS_WIDE_H
#define SPI_BASE_SYSTEM_WINDOWS_WIDE_H

#include <wchar.h>

wchar_t *spi_widen(const char *text);
char *spi_narrow(const wchar_t *text);

/* Absolute, and in the form that may be longer than 260 characters. */
wchar_t *spi_widen_path(const char *path);

#endif
