/* An allocator with a cap. A budget can be part of another, as one world's is of the server's. */
#ifndef SPI_BASE_BUDGET_H
#define SPI_BASE_BUDGET_H

#include <stdbool.h>

#include "base/memory.h"

/* Set `limit` and, if wanted, `source`. It must not move while its allocator is in use. */
typedef struct spi_budget {
    size_t limit;                /* bytes */
    const spi_allocator *source; /* must outlive the budget */
    size_t used;
    bool exceeded; /* an allocation was refused for the limit; its owner may clear this */

    struct spi_budget *whole; /* in which its memory counts too, or NULL; it is part of none */
    /* Of a whole, or NULL. Frees something of other parts' so that `part` may have `size` more, or
     * returns false. It is asked until there is room. */
    bool (*make_room)(struct spi_budget *part, size_t size);
} spi_budget;

spi_allocator spi_budget_allocator(spi_budget *budget);

#endif
