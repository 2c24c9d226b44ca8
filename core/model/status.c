#include "core/model/status.h"

#include <inttypes.h>

sp_status spi_blame_character(sp_status status, uint64_t character, spi_error *error) {
    if (status != SP_OK) {
        spi_error_locate(error, "character %" PRIu64, character);
    }
    return status;
}
