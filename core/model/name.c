#include "core/model/name.h"

#include <string.h>

#include "base/text.h"
#include "core/model/limits.h"

sp_status spi_name_check(const char *name, const char *what, spi_error *error) {
    name = spi_text_or_empty(name);
    size_t size = strlen(name);
    if (size > SPI_MAX_NAME_SIZE) {
        return spi_refuse(error, SP_OVER_LIMIT, "%s \"%.24s...\" has %zu bytes; the limit is %d",
                          what, name, size, SPI_MAX_NAME_SIZE);
    }
    if (!spi_text_is_utf8(name)) {
        return spi_refuse(error, SP_BAD_COMMAND,
                          "%s \"%s\" is not UTF-8, or holds a NUL; convert it first", what, name);
    }
    return SP_OK;
}

bool spi_name_is_no_bone(const char *name) {
    return !name || !name[0] || spi_text_equal_caseless(name, "None");
}
