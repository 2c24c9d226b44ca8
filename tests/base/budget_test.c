#include "base/budget.h"

#include <stdint.h>

#include "tests/support/test.h"

TEST(a_budget_refuses_what_would_pass_its_own_limit_or_its_sources) {
    spi_budget server = {.limit = 3000};
    spi_allocator of_server = spi_budget_allocator(&server);
    spi_budget world = {.limit = 2000, .source = &of_server};
    spi_allocator of_world = spi_budget_allocator(&world);

    void *other = spi_allocate(&of_server, 1500);
    ck_assert_ptr_null(spi_allocate(&of_world, 1600));
    ck_assert(server.exceeded && !world.exceeded);
    spi_release(&of_server, other);

    void *own = spi_allocate(&of_world, 1600);
    ck_assert_uint_eq((uintptr_t)own % _Alignof(max_align_t), 0);
    ck_assert_ptr_null(spi_allocate(&of_world, 400));
    ck_assert_ptr_null(spi_allocate(&of_world, SIZE_MAX));
    ck_assert(world.exceeded);
    spi_release(&of_world, own);
    ck_assert(world.used == 0 && server.used == 0);
}
