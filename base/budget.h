/* An allocator with a cap. Budgets nest: one world's can draw on the whole server's. */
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
} spi_budget;

spi_allocator spi_budget_allocator(spi_budget *budget);

#endif
