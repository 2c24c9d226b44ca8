/* A whole connection to the real services. It leaves no world, session, watcher or byte behind. */
#include "tests/fuzz/connection.h"

#include <nghttp2/nghttp2.h>
#include <string.h>

#include "net/grpc/framing.h"
#include "server/rpc/connection.h"
#include "server/services/services.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/samples.h"

static double stopped_clock(void) {
    return 1;
}

/* From a copy of the exact size, which the connection may overwrite. */
static void receive(spi_rpc_connection *connection, const uint8_t *bytes, size_t size,
                    uint64_t now) {
    uint8_t *copy = spi_allocate(NULL, size);
    REQUIRE(copy);
    memcpy(copy, bytes, size);
    spi_rpc_connection_receive(connection, copy, size, now);
    spi_release(NULL, copy);
}

static void serve(spi_rpc_connection *connection, uint64_t now) {
    spi_buffer output = {0};
    spi_rpc_connection_advance(connection, now);
    spi_rpc_connection_send(connection, &output, 1 << 16);
    spi_buffer_free(&output);
}

bool converse(const uint8_t *bytes, size_t size, const spi_allocator *allocator) {
    spi_services *services = spi_services_create(
        &(spi_services_options){.clock = stopped_clock, .allocator = allocator});
    if (!services) {
        return false;
    }
    spi_rpc_options options = spi_services_rpc_options(services);
    uint64_t now = 1;
    spi_rpc_connection *connection = spi_rpc_connection_open(&options, (spi_rpc_waker){0}, now);
    if (!connection) {
        spi_services_destroy(services);
        return false;
    }
    size_t chunk_size = 16 + size % 256;
    for (size_t at = 0; at < size && !spi_rpc_connection_is_over(connection); at += chunk_size) {
        now += SPI_RPC_MILLISECOND;
        receive(connection, bytes + at, size - at < chunk_size ? size - at : chunk_size, now);
        serve(connection, now);
    }
    bool accepted = !spi_rpc_connection_is_over(connection);
    if (accepted && size % 2) {
        serve(connection, now + 3600000 * SPI_RPC_MILLISECOND); /* past every usual deadline */
    }
    spi_rpc_connection_free(connection);
    while (spi_services_turn(services)) {
    }
    spi_services_stats left = spi_services_get_stats(services);
    REQUIRE(left.worlds == 0 && left.sessions == 0 && left.watchers == 0 && left.memory == 0);
    spi_services_destroy(services);
    return accepted && left.ticks > 0;
}

static bool run(const uint8_t *bytes, size_t size) {
    return converse(bytes, size, NULL);
}

static void add_frame(spi_buffer *out, uint8_t type, uint8_t flags, uint8_t stream,
                      const spi_buffer *body) {
    const uint8_t header[] = {
        0, (uint8_t)(body->size >> 8), (uint8_t)body->size, type, flags, 0, 0, 0, stream};
    REQUIRE(spi_buffer_append(out, header, sizeof header) &&
            spi_buffer_append(out, body->bytes, body->size));
}

/* Headers are HPACK's plain literals, which a fuzzer can change letter by letter. */
static void add_headers(spi_buffer *out, uint8_t stream, const char *path) {
    const char *const texts[] = {
        ":method", "POST",     ":scheme",      "http",         ":authority",
        "test",    ":path",    path,           "content-type", "application/grpc",
        "te",      "trailers", "grpc-timeout", "5S",           "sixphase-world",
        "w"};
    spi_buffer block = {0};
    for (size_t i = 0; i < SPI_COUNT(texts); i++) {
        uint8_t size = (uint8_t)strlen(texts[i]);
        REQUIRE(i % 2 || spi_buffer_append(&block, "", 1));
        REQUIRE(spi_buffer_append(&block, &size, 1) && spi_buffer_append(&block, texts[i], size));
    }
    add_frame(out, NGHTTP2_HEADERS, NGHTTP2_FLAG_END_HEADERS, stream, &block);
    spi_buffer_free(&block);
}

static void add_data(spi_buffer *out, uint8_t flags, uint8_t stream, const void *message,
                     size_t size) {
    uint8_t prefix[SPI_GRPC_PREFIX_SIZE];
    spi_grpc_write_prefix(prefix, (uint32_t)size);
    spi_buffer body = {0};
    REQUIRE(spi_buffer_append(&body, prefix, sizeof prefix) &&
            spi_buffer_append(&body, message, size));
    /* In two frames, which the server must join. */
    add_frame(out, NGHTTP2_DATA, 0, stream, &(spi_buffer){.bytes = body.bytes, .size = 3});
    spi_buffer_consume(&body, 3);
    add_frame(out, NGHTTP2_DATA, flags, stream, &body);
    spi_buffer_free(&body);
}

/* Each seed runs a world, makes one of these calls, and runs another tick. */
static const struct {
    const char *path;
    const char *request;
} calls[] = {
    {"/sixphase.v1.Analyzer/Stream", ""},
    {"/sixphase.v1.Inspector/ListWorlds", "\x08\x01"},
    {"/sixphase.v1.Inspector/ListSessions", "\n\x01w"},
    {"/sixphase.v1.Inspector/ListActions", "\n\x01w"},
    {"/sixphase.v1.Inspector/GetSession", "\n\x01w\x10\x01"},
    {"/sixphase.v1.Inspector/WatchSession", "\n\x01w\x10\x01"},
    {"/grpc.health.v1.Health/Check", ""},
    {"/grpc.health.v1.Health/Watch", ""},
    {"/grpc.reflection.v1.ServerReflection/ServerReflectionInfo", "\"\x10sixphase.v1.Tick"},
};

static void make_seeds(seed_sink sink) {
    spi_buffer first = {0};
    spi_buffer second = {0};
    add_first_tick(&first);
    add_punch_tick(&second, 1, "hook");
    for (size_t i = 0; i < SPI_COUNT(calls); i++) {
        spi_buffer out = {0};
        REQUIRE(spi_buffer_append(&out, NGHTTP2_CLIENT_MAGIC, NGHTTP2_CLIENT_MAGIC_LEN));
        add_frame(&out, NGHTTP2_SETTINGS, 0, 0, &(spi_buffer){0});
        add_frame(&out, NGHTTP2_SETTINGS, NGHTTP2_FLAG_ACK, 0, &(spi_buffer){0});
        add_headers(&out, 1, calls[0].path);
        add_data(&out, 0, 1, first.bytes, first.size);
        add_headers(&out, 3, calls[i].path);
        add_data(&out, NGHTTP2_FLAG_END_STREAM, 3, calls[i].request, strlen(calls[i].request));
        add_data(&out, 0, 1, second.bytes, second.size);
        seed_with_buffer(sink, &out);
    }
    spi_buffer_free(&first);
    spi_buffer_free(&second);
}

const fuzz_target fuzz_connection = {"connection", run, make_seeds};
