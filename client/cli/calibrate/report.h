/* A calibration as a table for people, or as JSON. docs/animators.md describes both. */
#ifndef SPI_CLI_CALIBRATE_REPORT_H
#define SPI_CLI_CALIBRATE_REPORT_H

#include <jansson.h>

#include "client/calibration/calibration.h"
#include "client/cli/calibrate/progress.h"

void spi_print_calibration(spi_terminal *terminal, const spi_calibration *calibration);

/* Names each clip that was cut short, or whose strikes the profile lacks. */
void spi_note_omissions(spi_progress *progress, const spi_calibration *calibration);

bool spi_print_calibration_json(spi_terminal *terminal, const spi_calibration *calibration,
                                spi_error *error);

/* A path may be any bytes, so this is its printable form. NULL when memory runs out. */
json_t *spi_path_json(const char *path);

#endif
