#include "core/model/status.h"

#include <inttypes.h>

spi_status spi_blame_character(spi_status status, uint64_t character, spi_error *error) {
    if (status != SPI_OK) {
        spi_error_locate(error, "character %" PRIu64, character);
    }
    return status;
}
