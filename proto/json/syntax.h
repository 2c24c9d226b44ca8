/* JSON text as jansson's values, or else what an editor or a person did to it. */
#ifndef SPI_PROTO_JSON_SYNTAX_H
#define SPI_PROTO_JSON_SYNTAX_H

#include <jansson.h>

#include "base/error.h"

enum {
    SPI_JSON_MAX_SIZE = 4 << 20 /* bytes */
};

/* Returns a value that the caller releases with json_decref, or NULL. `text` is UTF-8 with no
 * byte order mark, and needs no terminator. A key that an object has twice is refused. */
json_t *spi_json_load(const char *text, size_t size, spi_error *error);

#endif
