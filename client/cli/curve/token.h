/* The tokens of Unreal's property text and of JSON, which nest named values alike. */
#ifndef SPI_CLI_CURVE_TOKEN_H
#define SPI_CLI_CURVE_TOKEN_H

#include "client/cli/curve/document.h"

typedef enum spi_token_kind {
    SPI_TOKEN_END,
    SPI_TOKEN_OPEN,
    SPI_TOKEN_CLOSE,
    SPI_TOKEN_COMMA,
    SPI_TOKEN_NAME, /* with the '=' or ':' that follows it */
    SPI_TOKEN_SCALAR,
} spi_token_kind;

typedef struct spi_token {
    spi_token_kind kind;
    spi_span text; /* without quotes; escapes stay as they are */
    bool indexed;  /* a name such as `Keys(2)=` */
    size_t index;
} spi_token;

/* Takes any text that ends with a NUL, and moves `*cursor` past the token. */
spi_token spi_token_next(const char **cursor, spi_curve_format format);

#endif
