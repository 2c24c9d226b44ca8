#include "base/budget.h"

#include <stdalign.h>

/* Lies before each allocation, since a release is not told the size. */
typedef struct header {
    alignas(max_align_t) size_t size;
} header;

static void *allocate(void *user, size_t size) {
    spi_budget *budget = user;
    size_t left = budget->limit > budget->used ? budget->limit - budget->used : 0;
    if (size > left || sizeof(header) > left - size) {
        budget->exceeded = true;
        return NULL;
    }
    header *first = spi_allocate(budget->source, sizeof *first + size);
    if (!first) {
        return NULL;
    }
    first->size = sizeof *first + size;
    budget->used += first->size;
    return first + 1;
}

static void release(void *user, void *memory) {
    spi_budget *budget = user;
    header *first = (header *)memory - 1;
    budget->used -= first->size;
    spi_release(budget->source, first);
}

spi_allocator spi_budget_allocator(spi_budget *budget) {
    return (spi_allocator){allocate, release, budget};
}
