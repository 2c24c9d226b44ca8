#include "core/model/hit_list.h"

spi_hit_list *spi_hit_list_create(const spi_hit *hits, uint32_t count,
                                  const spi_allocator *allocator) {
    spi_hit_list *list = spi_allocate(allocator, sizeof *list + count * sizeof *hits);
    if (list) {
        *list = (spi_hit_list){allocator, 1, count};
        for (uint32_t i = 0; i < count; i++) {
            list->items[i] = hits[i];
        }
    }
    return list;
}

void spi_hit_list_release(spi_hit_list *list) {
    if (list && --list->holders == 0) {
        spi_release(list->allocator, list);
    }
}
