#include "net/grpc/output.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

TEST(an_output_keeps_the_order_of_its_bytes_wherever_a_write_stops) {
    static uint8_t bytes[300000];
    test_random random = {0};
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)random_below(&random, 256);
    }
    size_t most_borrowed = 0;
    for (uint32_t pieces = 1; pieces <= 150; pieces++) {
        spi_buffer copied = {0};
        spi_borrowed borrowed[SPI_OUTPUT_MAX_BORROWED];
        spi_output output = {.copied = &copied, .borrowed = borrowed};
        uint32_t total = 0;
        for (uint32_t i = 0; i < pieces; i++) {
            uint32_t size = 1 + random_below(&random, sizeof bytes / 150);
            ck_assert(spi_output_borrow(&output, bytes + total, size));
            total += size;
        }
        ck_assert_uint_eq(spi_output_size(&output), total);
        most_borrowed =
            output.borrowed_count > most_borrowed ? output.borrowed_count : most_borrowed;

        size_t written = random_below(&random, total);
        spi_buffer rest = {0};
        ck_assert(spi_output_copy_rest(&output, written, &rest));
        ck_assert_uint_eq(rest.size, total - written);
        ck_assert_mem_eq(rest.bytes, bytes + written, rest.size);

        ck_assert(spi_output_consume(&output, written));
        ck_assert_uint_eq(spi_output_size(&output), rest.size);
        ck_assert_mem_eq(copied.bytes, rest.bytes, rest.size);
        spi_buffer_free(&rest);
        spi_buffer_free(&copied);
    }
    ck_assert_uint_eq(most_borrowed, SPI_OUTPUT_MAX_BORROWED);
}
