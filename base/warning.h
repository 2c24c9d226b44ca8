/* What the command line says of an input that it goes on with. */
#ifndef SPI_BASE_WARNING_H
#define SPI_BASE_WARNING_H

#include "base/error.h"

/* Prints one line on standard error, worded and made printable as an error's message is. */
void spi_warn(const char *format, ...) SPI_PRINTF(1, 2);

#endif
