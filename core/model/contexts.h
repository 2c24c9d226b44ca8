/* A world's contexts, interned, so that a session stores two bytes for each and not a string. */
#ifndef SPI_MODEL_CONTEXTS_H
#define SPI_MODEL_CONTEXTS_H

#include <stdint.h>

#include "base/table.h"
#include "core/model/status.h"

enum {
    SPI_MAX_CONTEXTS = 8192 /* held at once */
};

/* 0 is the empty context, which needs no holding. */
typedef uint16_t spi_context;

/* Set the seed and allocator of `by_text`, and zero the rest. */
typedef struct spi_contexts {
    spi_table by_text;
    struct spi_context_entry **entries; /* context i is at i - 1 */
    uint32_t capacity;
    uint32_t held;
    uint32_t next_to_reuse;
} spi_contexts;

/* Gives the context for `text`, held once more. Fails with SP_OVER_LIMIT or SP_NO_MEMORY. */
sp_status spi_contexts_intern(spi_contexts *contexts, const char *text, spi_context *context,
                              spi_error *error);

/* Holds one that is held already once more. */
void spi_contexts_hold(spi_contexts *contexts, spi_context context);

/* A context that nobody holds keeps its text at least until the next one is interned. */
void spi_contexts_release(spi_contexts *contexts, spi_context context);

const char *spi_contexts_text(const spi_contexts *contexts, spi_context context);

void spi_contexts_free(spi_contexts *contexts);

#endif
