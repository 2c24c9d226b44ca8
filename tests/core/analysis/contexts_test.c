#include "core/model/contexts.h"

#include <stdio.h>

#include "tests/support/heap.h"
#include "tests/support/test.h"

static sp_status intern_number(spi_contexts *contexts, int number, spi_context *context) {
    char text[16];
    snprintf(text, sizeof text, "action %d", number);
    return spi_contexts_intern(contexts, text, context, NULL);
}

TEST(playing_an_action_again_allocates_nothing) {
    test_heap heap = {0};
    spi_allocator allocator = heap_allocator(&heap);
    spi_contexts contexts = {.by_text.allocator = &allocator};
    spi_context first = 0;
    spi_context again = 0;
    ck_assert_int_eq(intern_number(&contexts, 1, &first), SP_OK);
    spi_contexts_release(&contexts, first);
    size_t allocations = heap.allocations;
    ck_assert_int_eq(intern_number(&contexts, 1, &again), SP_OK);
    ck_assert_uint_eq(heap.allocations, allocations);
    ck_assert_str_eq(spi_contexts_text(&contexts, again), "action 1");
    spi_contexts_release(&contexts, again);
    spi_contexts_free(&contexts);
    ck_assert_uint_eq(heap.live, 0);
}

TEST(contexts_that_nobody_holds_make_way) {
    spi_contexts contexts = {0};
    spi_context kept = 0;
    ck_assert_int_eq(intern_number(&contexts, -1, &kept), SP_OK);
    for (int i = 0; i < 2 * SPI_MAX_CONTEXTS; i++) {
        spi_context passing = 0;
        ck_assert_int_eq(intern_number(&contexts, i, &passing), SP_OK);
        spi_contexts_release(&contexts, passing);
    }
    ck_assert_uint_le(contexts.by_text.count, 1024);
    ck_assert_str_eq(spi_contexts_text(&contexts, kept), "action -1");
    spi_contexts_release(&contexts, kept);
    spi_contexts_free(&contexts);
}

TEST(the_limit_is_on_contexts_in_use) {
    static spi_context held[SPI_MAX_CONTEXTS];
    spi_contexts contexts = {0};
    for (int i = 0; i < SPI_MAX_CONTEXTS; i++) {
        ck_assert_int_eq(intern_number(&contexts, i, &held[i]), SP_OK);
    }
    spi_context extra = 0;
    ck_assert_int_eq(intern_number(&contexts, -1, &extra), SP_OVER_LIMIT);
    spi_contexts_release(&contexts, held[77]);
    ck_assert_int_eq(intern_number(&contexts, -1, &held[77]), SP_OK);
    ck_assert_str_eq(spi_contexts_text(&contexts, held[77]), "action -1");
    for (int i = 0; i < SPI_MAX_CONTEXTS; i++) {
        spi_contexts_release(&contexts, held[i]);
    }
    spi_contexts_free(&contexts);
}
