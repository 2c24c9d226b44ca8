/* The rule for every name and context. */
#ifndef SPI_MODEL_NAME_H
#define SPI_MODEL_NAME_H

#include <stdbool.h>

#include "core/model/status.h"

/* A name is at most SPI_MAX_NAME_SIZE bytes (or SP_OVER_LIMIT) of UTF-8 (or SP_BAD_COMMAND).
 * NULL counts as empty, which passes. `what` begins the message: "the context". */
sp_status spi_name_check(const char *name, const char *what, spi_error *error);

/* Whether this is what an engine gives for no bone: NULL, empty, or Unreal's "None". */
bool spi_name_is_no_bone(const char *name);

#endif
