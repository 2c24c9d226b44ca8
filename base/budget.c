#include "base/budget.h"

/* Lies before each allocation, since a release is not told the size. */
typedef union header {
    size_t size;
    char room[SPI_ALIGNMENT];
} header;

static bool has_room(const spi_budget *budget, size_t size) {
    size_t left = budget->limit > budget->used ? budget->limit - budget->used : 0;
    return size <= left && sizeof(header) <= left - size;
}

static bool find_room(spi_budget *budget, size_t size) {
    if (!has_room(budget, size)) {
        budget->exceeded = true;
        return false;
    }
    spi_budget *whole = budget->whole;
    while (whole && !has_room(whole, size)) {
        if (!whole->make_room || !whole->make_room(budget, sizeof(header) + size)) {
            whole->exceeded = true;
            return false;
        }
    }
    return true;
}

static void *allocate(void *user, size_t size) {
    spi_budget *budget = user;
    if (!find_room(budget, size)) {
        return NULL;
    }
    header *first = spi_allocate(budget->source, sizeof *first + size);
    if (!first) {
        return NULL;
    }
    first->size = sizeof *first + size;
    budget->used += first->size;
    if (budget->whole) {
        budget->whole->used += first->size;
    }
    return first + 1;
}

static void release(void *user, void *memory) {
    spi_budget *budget = user;
    header *first = (header *)memory - 1;
    budget->used -= first->size;
    if (budget->whole) {
        budget->whole->used -= first->size;
    }
    spi_release(budget->source, first);
}

spi_allocator spi_budget_allocator(spi_budget *budget) {
    return (spi_allocator){allocate, release, budget};
}
