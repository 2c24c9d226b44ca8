#include "server/services/registry.h"

#include "server/services/services.h"
#include "tests/support/heap.h"
#include "tests/support/test.h"

static int first;
static int second;

TEST(an_unnamed_world_gets_a_name_that_no_live_world_has) {
    spi_registry registry = spi_registry_make(&(spi_world_options){0}, 0xABC);
    void *replaced = NULL;
    spi_named_world *named = spi_registry_open(&registry, "unnamed-00000abc-1", &first, &replaced);
    spi_named_world *unnamed = spi_registry_open(&registry, "", &second, &replaced);
    ck_assert_ptr_null(replaced);
    ck_assert_str_eq(unnamed->name, "unnamed-00000abc-2");
    ck_assert_ptr_eq(spi_registry_find(&registry, "unnamed-00000abc-2"), unnamed);
    spi_registry_close(&registry, named);
    spi_registry_close(&registry, unnamed);
    ck_assert_ptr_null(spi_registry_find(&registry, "unnamed-00000abc-2"));
    spi_registry_free(&registry);
}

TEST(a_live_world_is_replaced_unless_memory_runs_out) {
    test_heap heap = {0};
    spi_allocator allocator = heap_allocator(&heap);
    spi_registry registry = spi_registry_make(&(spi_world_options){.allocator = &allocator}, 0);
    void *replaced = NULL;
    spi_named_world *old = spi_registry_open(&registry, "arena", &first, &replaced);
    spi_named_world *new = NULL;
    for (size_t failing = 1; !new; failing++) {
        ck_assert_ptr_null(replaced);
        ck_assert_ptr_eq(spi_registry_find(&registry, "arena"), old);
        heap.fail_at = heap.allocations + failing;
        new = spi_registry_open(&registry, "arena", &second, &replaced);
        ck_assert_int_eq(new == NULL, heap_failed(&heap));
    }
    ck_assert_ptr_eq(replaced, &first);
    ck_assert_ptr_eq(spi_registry_find(&registry, "arena")->owner, &second);
    spi_registry_close(&registry, new);
    spi_registry_free(&registry);
    ck_assert_uint_eq(heap.live, 0);
}

TEST(the_services_are_made_whole_or_not_at_all) {
    for (size_t failing = 1, made = 0; !made; failing++) {
        test_heap heap = {.fail_at = failing};
        spi_allocator allocator = heap_allocator(&heap);
        spi_services *services =
            spi_services_create(&(spi_services_options){.allocator = &allocator});
        made = services != NULL;
        ck_assert_int_eq(!made, heap_failed(&heap));
        spi_services_destroy(services);
        ck_assert_uint_eq(heap.live, 0);
    }
}
