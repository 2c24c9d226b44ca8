/* Takes a curve out of one format, and writes it in another. */
#ifndef SPI_CLI_CURVE_CONVERT_H
#define SPI_CLI_CURVE_CONVERT_H

#include "client/cli/curve/document.h"
#include "core/model/limits.h"

/* The document's one curve, corrected for `scale`; it points into `room`. Refuses, by name, what
 * would change the curve's shape if it were dropped. */
bool spi_curve_extract(const spi_curve_document *document, double scale,
                       sp_curve_key room[SPI_MAX_CURVE_KEYS], sp_curve *curve, spi_error *error);

/* Appends a checked curve that has keys: as a curve property, as a Curve message, or as the CSV
 * that Unreal imports. That has only straight lines, so it follows a cubic in short ones. */
bool spi_curve_write(const sp_curve *curve, spi_curve_format format, spi_buffer *output,
                     spi_error *error);

#endif
