/* Finds the keys in Unreal's copied text and in JSON, at any depth:
 *
 *   (Keys=((Time=1,Value=2),...))        a curve property, or the same as JSON
 *   KeyPositions(0)=(InputValue=1,...)   the curve editor's copy, with KeyAttributes(0)
 *   ((Time=1,Value=2),...)               a bare list, in a text with neither of those
 *   [{"Name": "Walk", "1": 2}]           a curve table, whose names are times */
#ifndef SPI_CLI_CURVE_UNREAL_OR_JSON_H
#define SPI_CLI_CURVE_UNREAL_OR_JSON_H

#include "client/cli/curve/document.h"

/* The document has its text and format. Finding no key is no failure. */
bool spi_curve_read_unreal_or_json(spi_curve_document *document, spi_error *error);

#endif
