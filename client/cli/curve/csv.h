/* Finds the keys in CSV. A row is a time and its values, as Unreal imports a curve, unless a header
 * names the columns. Under a corner cell and a row of times, each row is a curve, as in Unreal's
 * curve tables. Titles and notes are passed over. */
#ifndef SPI_CLI_CURVE_CSV_H
#define SPI_CLI_CURVE_CSV_H

#include "client/cli/curve/document.h"

/* The document has its text. Finding no key is no failure. */
bool spi_curve_read_csv(spi_curve_document *document, spi_error *error);

#endif
