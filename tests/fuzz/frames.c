/* However a stream is cut into chunks, it holds the same messages and ends in the same way. */
#include <string.h>

#include "net/grpc/framing.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/target.h"

/* Returns whether the stream was whole. Its messages must be the stream's own bytes, in order. */
static bool reassemble(const uint8_t *bytes, size_t size, size_t chunk_size, size_t *found) {
    spi_grpc_reassembler reassembler = {.max_size = 1000};
    spi_grpc_reassembly result = SPI_GRPC_NEED_MORE;
    for (size_t at = 0; at < size && result == SPI_GRPC_NEED_MORE; at += chunk_size) {
        const uint8_t *chunk = bytes + at;
        size_t left = size - at < chunk_size ? size - at : chunk_size;
        spi_grpc_message message;
        while ((result = spi_grpc_reassemble(&reassembler, &chunk, &left, &message)) ==
               SPI_GRPC_GOT_MESSAGE) {
            const uint8_t *prefix = bytes + *found;
            REQUIRE(message.size <= reassembler.max_size && message.compressed == prefix[0]);
            REQUIRE(message.size == spi_grpc_prefix_size(prefix));
            REQUIRE(!message.size ||
                    !memcmp(message.bytes, prefix + SPI_GRPC_PREFIX_SIZE, message.size));
            *found += SPI_GRPC_PREFIX_SIZE + message.size;
        }
    }
    bool whole = result == SPI_GRPC_NEED_MORE && !spi_grpc_reassembler_is_midway(&reassembler);
    REQUIRE(whole == (*found == size));
    spi_grpc_reassembler_free(&reassembler);
    return whole;
}

static bool run(const uint8_t *bytes, size_t size) {
    size_t found_at_once = 0;
    size_t found_in_chunks = 0;
    reassemble(bytes, size, size, &found_at_once);
    bool whole = reassemble(bytes, size, 1 + size % 11, &found_in_chunks);
    REQUIRE(found_at_once == found_in_chunks);
    return whole;
}

static void make_seeds(seed_sink sink) {
    static const uint8_t stream[] = {0, 0, 0, 0, 3, 'a', 'b', 'c', 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 7};
    sink.take(sink.user, stream, sizeof stream);
}

const fuzz_target fuzz_frames = {"frames", run, make_seeds};
