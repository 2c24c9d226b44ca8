/* Refusing a command or a profile. The values of the public header's enums are those on the wire,
 * but for SP_NO_MEMORY, for which a server ends the stream. */
#ifndef SPI_MODEL_STATUS_H
#define SPI_MODEL_STATUS_H

#include <stdint.h>

#include "base/error.h"
#include "sixphase.h"

/* Sets the message and returns `status`, so that a refusal is one statement. */
#define spi_refuse(error, status, ...) (spi_fail((error), __VA_ARGS__), (status))

/* Puts the character before the message of a refusal, and passes any status through. */
sp_status spi_blame_character(sp_status status, uint64_t character, spi_error *error);

#endif
