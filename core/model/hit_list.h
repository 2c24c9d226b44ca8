/* The hits that were learned of an action. A list never changes, so a play that holds one keeps its
 * numbers whatever is learned meanwhile. */
#ifndef SPI_MODEL_HIT_LIST_H
#define SPI_MODEL_HIT_LIST_H

#include "base/memory.h"
#include "core/model/action.h"

typedef struct spi_hit_list {
    const spi_allocator *allocator;
    uint32_t holders;
    uint32_t count; /* 0: the action is no attack */
    spi_hit items[];
} spi_hit_list;

/* A copy that the caller holds, or NULL when memory runs out. */
spi_hit_list *spi_hit_list_create(const spi_hit *hits, uint32_t count,
                                  const spi_allocator *allocator);

/* Does nothing for NULL. */
void spi_hit_list_release(spi_hit_list *list);

#endif
