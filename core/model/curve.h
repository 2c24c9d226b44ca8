/* Float curves, evaluated as Unreal evaluates its own. */
#ifndef SPI_MODEL_CURVE_H
#define SPI_MODEL_CURVE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "sixphase.h"

/* Keys must be few enough, finite and never fall in time. Two of one time make a step. */
bool spi_curve_check(const sp_curve *curve, spi_error *error);

/* The ends hold their values, and a curve with no keys is a constant 1. `time` may be infinite. */
double spi_curve_value(const sp_curve *curve, double time);

#endif
