/* Why a command or a profile is refused. */
#ifndef SPI_MODEL_STATUS_H
#define SPI_MODEL_STATUS_H

#include <stdint.h>

#include "base/error.h"

/* Here and in every enum of the model, the values are those on the wire. */
typedef enum spi_status {
    SPI_OK,
    SPI_NO_SESSION,
    SPI_NO_PROFILE,
    SPI_BAD_PROFILE,
    SPI_LENGTH_MISMATCH,
    SPI_BAD_BONE_NAME,
    SPI_NOT_FINITE,
    SPI_MISSING_BONE,
    SPI_STALE_TIME,
    SPI_ANALYSIS_DISABLED,
    SPI_BAD_COMMAND,
    SPI_OVER_LIMIT,
    SPI_NO_MEMORY = 100, /* not on the wire: a server ends the stream instead */
} spi_status;

/* Sets the message and returns `status`, so that a refusal is one statement. */
#define spi_refuse(error, status, ...) (spi_fail((error), __VA_ARGS__), (status))

/* Puts the character before the message of a refusal, and passes any status through. */
spi_status spi_blame_character(spi_status status, uint64_t character, spi_error *error);

#endif
