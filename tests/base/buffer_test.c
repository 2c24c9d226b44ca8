#include "base/buffer.h"

#include "tests/support/heap.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

TEST_EACH(bytes_leave_in_the_order_they_came, 4) {
    test_random random = {(uint64_t)_i};
    spi_buffer buffer = {0};
    uint8_t written = 0;
    uint8_t read = 0;
    for (int step = 0; step < 500; step++) {
        uint8_t chunk[400];
        size_t size = random_below(&random, sizeof chunk);
        for (size_t i = 0; i < size; i++) {
            chunk[i] = written++;
        }
        ck_assert(spi_buffer_append(&buffer, chunk, size));

        size_t taken = random_below(&random, (uint32_t)buffer.size + 1);
        size_t wrong = 0;
        for (size_t i = 0; i < taken; i++) {
            wrong += buffer.bytes[i] != read++;
        }
        ck_assert_uint_eq(wrong, 0);
        spi_buffer_consume(&buffer, taken);
    }
    spi_buffer_free(&buffer);
}

TEST(a_steady_stream_stops_allocating) {
    test_heap heap = {0};
    spi_allocator allocator = heap_allocator(&heap);
    spi_buffer buffer = {.allocator = &allocator};
    ck_assert(spi_buffer_append(&buffer, "left", 4));
    for (int step = 0; step < 1000; step++) {
        ck_assert(spi_buffer_append(&buffer, "0123456789", 10));
        spi_buffer_consume(&buffer, 10);
    }
    ck_assert_uint_eq(heap.allocations, 1);
    spi_buffer_free(&buffer);
    ck_assert_uint_eq(heap.live, 0);
}

TEST(a_failure_to_grow_keeps_the_content) {
    test_heap heap = {.fail_at = 2};
    spi_allocator allocator = heap_allocator(&heap);
    spi_buffer buffer = {.allocator = &allocator};
    ck_assert(spi_buffer_append(&buffer, "kept", 5));
    ck_assert_ptr_null(spi_buffer_reserve(&buffer, 10000));
    ck_assert_ptr_null(spi_buffer_reserve(&buffer, SIZE_MAX));
    ck_assert_str_eq((const char *)buffer.bytes, "kept");
    spi_buffer_free(&buffer);
}
