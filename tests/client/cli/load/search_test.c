#include "client/cli/load/outcome.h"

#include "base/memory.h"
#include "tests/support/test.h"

/* Against a server that holds `server` characters, from a tool that can drive `tool`. */
static spi_search search_for(size_t server, size_t tool) {
    spi_search search = {.next = 100, .ceiling = 50000};
    for (int trials = 0; search.next; trials++) {
        ck_assert_int_lt(trials, 16);
        spi_outcome outcome = {.workload.hertz = 60, .cpu_share = search.next > tool};
        spi_histogram_add(&outcome.latency, search.next > server || search.next > tool ? 1 : 0.01);
        spi_search_take(&search, &outcome);
    }
    return search;
}

static const size_t CAPACITIES[] = {0, 1, 13, 99, 100, 101, 12345, 49999};

TEST_EACH(the_capacity_is_found_to_within_five_percent, SPI_COUNT(CAPACITIES)) {
    spi_search search = search_for(CAPACITIES[_i], SIZE_MAX);
    ck_assert_uint_le(search.capacity, CAPACITIES[_i]);
    ck_assert_uint_ge(search.capacity * 105, CAPACITIES[_i] * 100);
    ck_assert_uint_gt(search.too_many, CAPACITIES[_i]);
    ck_assert(!search.tool_bound);
}

TEST(the_limit_is_that_of_the_smallest_trial_that_failed) {
    ck_assert(search_for(1500, 1000).tool_bound);
    ck_assert(!search_for(1000, 1500).tool_bound);
}

TEST(the_search_stops_at_its_ceiling) {
    spi_search search = search_for(SIZE_MAX, SIZE_MAX);
    ck_assert_uint_eq(search.capacity, 50000);
    ck_assert_uint_eq(search.too_many, 0);
}
