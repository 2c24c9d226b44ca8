#include "client/cli/load/search.h"

void spi_search_take(spi_search *search, const spi_outcome *outcome) {
    if (spi_outcome_kept_up(outcome)) {
        search->capacity = search->next;
    } else {
        search->too_many = search->next;
        search->tool_bound = spi_outcome_tool_bound(outcome);
    }
    size_t capacity = search->capacity;
    if (search->too_many) {
        size_t gap = search->too_many - capacity;
        search->next = gap > 1 && gap > capacity / 20 ? capacity + gap / 2 : 0;
    } else if (capacity < search->ceiling) {
        search->next = 2 * capacity < search->ceiling ? 2 * capacity : search->ceiling;
    } else {
        search->next = 0;
    }
}
