#include "net/grpc/framing.h"

#include "tests/support/heap.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

static spi_grpc_reassembly feed(spi_grpc_reassembler *reassembler, const char *text, size_t size,
                                spi_grpc_message *message) {
    const uint8_t *chunk = (const uint8_t *)text;
    return spi_grpc_reassemble(reassembler, &chunk, &size, message);
}

TEST(a_prefix_is_a_flag_and_a_big_endian_size) {
    uint8_t prefix[SPI_GRPC_PREFIX_SIZE];
    spi_grpc_write_prefix(prefix, 0xF1020304);
    ck_assert_mem_eq(prefix, "\0\xF1\2\3\4", sizeof prefix);
    ck_assert_uint_eq(spi_grpc_prefix_size(prefix), 0xF1020304);
}

TEST(a_message_within_one_chunk_is_not_copied) {
    spi_grpc_reassembler reassembler = {.max_size = 3};
    spi_grpc_message message;
    const char *chunk = "\0\3abc";
    ck_assert_int_eq(feed(&reassembler, "\0\0\0", 3, &message), SPI_GRPC_NEED_MORE);
    ck_assert(spi_grpc_reassembler_is_midway(&reassembler));
    ck_assert_int_eq(feed(&reassembler, chunk, 5, &message), SPI_GRPC_GOT_MESSAGE);
    ck_assert_ptr_eq(message.bytes, chunk + 2);
    ck_assert(!message.compressed && !spi_grpc_reassembler_is_midway(&reassembler));
    ck_assert_ptr_null(reassembler.partial.bytes);
}

TEST(a_message_that_is_too_large_is_refused_from_its_prefix) {
    spi_grpc_reassembler reassembler = {.max_size = 3};
    spi_grpc_message message;
    ck_assert_int_eq(feed(&reassembler, "\0\0\0\0\4ab", 7, &message), SPI_GRPC_TOO_LARGE);
    ck_assert_uint_eq(message.size, 4);
    ck_assert_ptr_null(reassembler.partial.bytes);
}

TEST(the_flag_is_compressed_or_not_and_nothing_else) {
    spi_grpc_reassembler reassembler = {0};
    spi_grpc_message message;
    ck_assert_int_eq(feed(&reassembler, "\1\0\0\0\0", 5, &message), SPI_GRPC_GOT_MESSAGE);
    ck_assert(message.compressed);
    ck_assert_int_eq(feed(&reassembler, "\2\0\0\0\0", 5, &message), SPI_GRPC_BAD_FLAG);
}

TEST(memory_follows_what_arrives_and_may_run_out) {
    test_heap heap = {.fail_at = 2};
    spi_allocator allocator = heap_allocator(&heap);
    spi_grpc_reassembler reassembler = {.max_size = 1 << 24, .partial.allocator = &allocator};
    spi_grpc_message message;
    static const char more[4096];
    ck_assert_int_eq(feed(&reassembler, "\0\1\0\0\0a", 6, &message), SPI_GRPC_NEED_MORE);
    ck_assert_uint_lt(heap.bytes, 1024);
    ck_assert_int_eq(feed(&reassembler, more, sizeof more, &message), SPI_GRPC_NO_MEMORY);
    spi_grpc_reassembler_free(&reassembler);
    ck_assert_uint_eq(heap.live, 0);
}

TEST_EACH(any_split_gives_the_same_messages, 40) {
    enum {
        MESSAGES = 60,
        LARGEST = 700
    };
    static uint8_t stream[MESSAGES * (LARGEST + SPI_GRPC_PREFIX_SIZE)];
    test_random random = {(uint64_t)_i};
    spi_grpc_message sent[MESSAGES];
    size_t total = 0;
    for (size_t i = 0; i < MESSAGES; i++) {
        uint32_t size = random_below(&random, i % 2 ? 3 : LARGEST);
        spi_grpc_write_prefix(stream + total, size);
        total += SPI_GRPC_PREFIX_SIZE;
        sent[i] = (spi_grpc_message){.bytes = stream + total, .size = size};
        while (size-- > 0) {
            stream[total++] = (uint8_t)random_bits(&random);
        }
    }
    spi_grpc_reassembler reassembler = {.max_size = LARGEST};
    size_t found = 0;
    for (const uint8_t *chunk = stream; chunk < stream + total;) {
        size_t size = random_below(&random, 2U << _i % 12);
        size_t left = total - (size_t)(chunk - stream);
        size = size < left ? size : left;
        spi_grpc_message message;
        while (spi_grpc_reassemble(&reassembler, &chunk, &size, &message) == SPI_GRPC_GOT_MESSAGE) {
            ck_assert_uint_lt(found, MESSAGES);
            ck_assert_uint_eq(message.size, sent[found].size);
            ck_assert(memcmp(message.bytes, sent[found++].bytes, message.size) == 0);
        }
        ck_assert_uint_eq(size, 0);
    }
    ck_assert_uint_eq(found, MESSAGES);
    ck_assert(!spi_grpc_reassembler_is_midway(&reassembler));
    spi_grpc_reassembler_free(&reassembler);
}
