/* Reads curves from memory, in whichever format they are. */
#ifndef SPI_CLI_CURVE_READ_H
#define SPI_CLI_CURVE_READ_H

#include "client/cli/curve/document.h"

/* Takes any bytes, and copies them. On success there is at least one key. The caller frees
 * `document` either way. */
bool spi_curve_read(const void *bytes, size_t size, spi_curve_document *document, spi_error *error);

#endif
