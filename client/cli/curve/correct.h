/* Corrects curves for a character's scale: the new curve at t is the old one at t times the scale.
 */
#ifndef SPI_CLI_CURVE_CORRECT_H
#define SPI_CLI_CURVE_CORRECT_H

#include "client/cli/curve/document.h"

/* One of a key's numbers, corrected. */
double spi_key_corrected(const spi_written_key *key, spi_key_field field, double scale);

/* Appends the document's text, with every curve in it corrected and all else as it was. Fails
 * rather than give a text that would be read as other keys. */
bool spi_curve_correct(const spi_curve_document *document, double scale, spi_buffer *output,
                       spi_error *error);

#endif
