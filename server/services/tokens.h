/* Bearer tokens, and what each may do. They are read from text with one on each line:
 *
 *     game   arena-eu   9f2c6d...   # may run worlds, and replace those of the same name of game
 *     tools  on-call    41be07...   # may inspect every world
 *
 * Only their digests are kept, and no message ever holds a part of the text. */
#ifndef SPI_SERVER_SERVICES_TOKENS_H
#define SPI_SERVER_SERVICES_TOKENS_H

#include <stdint.h>

#include "base/error.h"
#include "base/memory.h"

enum {
    SPI_MAX_TOKENS = 1024,
    SPI_MAX_TOKEN_FILE_SIZE = 1 << 20,
};

typedef enum spi_right {
    SPI_RIGHT_GAME,
    SPI_RIGHT_TOOLS,
} spi_right;

/* Lines may share a holder, as while a token is being replaced. */
typedef struct spi_token {
    uint8_t digest[32];
    spi_right right;
    char holder[64];
} spi_token;

typedef struct spi_tokens {
    const spi_allocator *allocator;
    size_t count;
    spi_token items[];
} spi_tokens;

/* Returns NULL, with the line and the cause in `error`, unless there is a token and every line is
 * sound. `allocator` must outlive the result. */
spi_tokens *spi_tokens_parse(const char *text, size_t size, const spi_allocator *allocator,
                             spi_error *error);

/* Does nothing for NULL. */
void spi_tokens_free(spi_tokens *tokens);

/* The token in an `authorization` header, which may be NULL; or NULL. The time that it takes tells
 * nothing of any token. */
const spi_token *spi_tokens_find(const spi_tokens *tokens, const char *authorization);

#endif
