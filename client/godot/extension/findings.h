/* What a calibration has found, as values for a script. */
#ifndef SPI_GODOT_FINDINGS_H
#define SPI_GODOT_FINDINGS_H

#include "client/godot/extension/variant.h"
#include "sixphase_calibrate.h"

/* A Dictionary of a SixphaseProfile's properties, with a Dictionary in place of each resource, and
 * with its clips in an Array. Or, if the calibration has failed, a String that says why. */
spi_gd_variant spi_gd_findings_of(sp_calibration *calibration, size_t clip_count);

#endif
