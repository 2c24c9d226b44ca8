#include "proto/messages/arena.h"

#include <stdint.h>

#include "tests/support/heap.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

TEST(allocations_are_aligned_apart_and_know_their_size) {
    spi_arena arena = {.limit = 32 << 20};
    test_random random = {1};
    uint8_t *memory[200];
    size_t sizes[SPI_COUNT(memory)];
    for (size_t i = 0; i < SPI_COUNT(memory); i++) {
        sizes[i] = random_below(&random, i % 20 ? 20 : 2 << 20);
        memory[i] = spi_arena_allocate(&arena, sizes[i], 1);
        ck_assert_ptr_nonnull(memory[i]);
        ck_assert_uint_eq((uintptr_t)memory[i] % sizeof(double), 0);
        memset(memory[i], (int)i, sizes[i]);
    }
    for (size_t i = 0; i < SPI_COUNT(memory); i++) {
        ck_assert_uint_eq(spi_arena_size_of(memory[i]), sizes[i]);
        ck_assert(sizes[i] == 0 || (memory[i][0] == i && memory[i][sizes[i] - 1] == i));
    }
    spi_arena_free(&arena);
}

TEST(an_arena_stops_at_its_limit_until_it_is_reset) {
    spi_arena arena = {.limit = 1024};
    ck_assert_ptr_nonnull(spi_arena_allocate(&arena, 1, 1000));
    ck_assert_ptr_null(spi_arena_allocate(&arena, 1, 24));
    ck_assert_int_eq(arena.failure, SPI_ARENA_OVER_LIMIT);
    spi_arena_reset(&arena);
    ck_assert_int_eq(arena.failure, SPI_ARENA_NO_FAILURE);
    ck_assert_ptr_nonnull(spi_arena_allocate(&arena, 1, 1000));
    spi_arena_free(&arena);
}

TEST(a_size_that_overflows_is_over_the_limit) {
    spi_arena arena = {.limit = 1024};
    ck_assert_ptr_null(spi_arena_allocate(&arena, SIZE_MAX / 2 + 2, 2));
    ck_assert_ptr_null(spi_arena_allocate(&arena, 1, SIZE_MAX));
    ck_assert_int_eq(arena.failure, SPI_ARENA_OVER_LIMIT);
}

TEST(a_reset_keeps_one_ordinary_block_and_never_a_large_one) {
    test_heap heap = {0};
    spi_allocator allocator = heap_allocator(&heap);
    spi_arena arena = {.limit = 32 << 20, .allocator = &allocator};
    ck_assert_ptr_nonnull(spi_arena_allocate(&arena, 8, 1 << 20));
    spi_arena_reset(&arena);
    ck_assert_uint_eq(heap.live, 0);
    for (int i = 0; i < 100; i++) {
        ck_assert_ptr_nonnull(spi_arena_allocate(&arena, 1, 100000));
    }
    spi_arena_reset(&arena);
    ck_assert_uint_eq(heap.live, 1);
    spi_arena_free(&arena);
    ck_assert_uint_eq(heap.live, 0);
}
